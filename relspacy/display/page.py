"""One HTML page, with no use of the network, of documents, their relations and their graph."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader
from spacy.tokens import Doc

from relspacy.display.evidence import passages
from relspacy.display.identity import aliases, merge_key
from relspacy.errors import RelspacyError
from relspacy.files import replacing
from relspacy.formats import Record, doc_to_record

Documents = Doc | Record | Iterable[Doc | Record]

MAX_CHARACTERS = 50_000_000
_LONGEST_META = 200


@dataclass(frozen=True)
class Page:
    """A notebook displays it; `save` writes it."""

    html: str = field(repr=False)
    height: int = 720

    def save(self, path: str | Path) -> None:
        with replacing(Path(path)) as draft:
            draft.write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and keys apart from the notebook's.
        return (
            f'<iframe title="Relations" sandbox="allow-scripts" srcdoc="{escape(self.html)}" '
            f'style="width: 100%; height: {self.height:d}px; border: 0"></iframe>'
        )


def render(
    docs: Documents, *, gold: Documents | None = None, title: str = "Relations", height: int = 720
) -> Page:
    """A page of one annotated Doc or record, or of many.

    With `gold`, each relation is marked correct, wrong or missed. `height` is in pixels, for
    a notebook.
    """
    records = list(within_limit(as_records(docs)))
    if not records:
        raise RelspacyError("There are no documents to show.")
    if gold is None:
        data = [_document(record, number) for number, record in enumerate(records, 1)]
    else:
        from relspacy.display.verdicts import judge_all

        judged = judge_all(records, list(as_records(gold)))
        data = [_document(j.record, n, j.verdicts, j.unfound) for n, j in enumerate(judged, 1)]
    environment = Environment(loader=PackageLoader("relspacy.display"), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return Page(environment.get_template("view.html").render(title=title, data=data), height)


def as_records(docs: Documents) -> Iterator[Record]:
    for doc in [docs] if isinstance(docs, Doc | Record | str) else docs:
        if not isinstance(doc, Doc | Record):
            raise RelspacyError(f"Expected a Doc or a Record, got {doc!r:.60}. Try nlp(text).")
        yield doc_to_record(doc, tokens=False) if isinstance(doc, Doc) else doc


def within_limit(records: Iterable[Record]) -> Iterator[Record]:
    characters = 0
    for record in records:
        characters += len(record.text)
        if characters > MAX_CHARACTERS:
            raise RelspacyError(
                f"A page holds up to {MAX_CHARACTERS:,} characters of text. View a part of the "
                "collection, or use `relspacy index` and `relspacy search`."
            )
        yield record


def _document(
    record: Record, number: int, verdicts: Sequence[str | None] = (), unfound: Collection[str] = ()
) -> dict[str, Any]:
    text, entities = record.text, record.entities or []
    places = {entity.id: place for place, entity in enumerate(entities)}
    return {
        "id": f"Document {number}" if record.id is None else record.id,
        "text": text,
        "meta": {str(k): _brief(v) for k, v in record.meta.items() if v not in ("", None)},
        "entities": [
            {
                "name": entity.name_in(text),
                "label": entity.label,
                "key": merge_key(text, entity),
                "aliases": sorted(aliases(text, entity)),
                "mentions": [mention[:3] for mention in entity.mentions],
                "unfound": entity.id in unfound,
            }
            for entity in entities
        ],
        "relations": [
            {
                "head": (head := places[relation.head]),
                "tail": (tail := places[relation.tail]),
                "label": relation.label,
                "subtype": relation.subtype,
                "score": None if relation.score is None else round(relation.score, 3),
                "symmetric": relation.symmetric,
                "inferred": bool(relation.premises),
                "evidence": passages(text, relation, entities[head], entities[tail]),
                "verdict": verdicts[place] if verdicts else None,
            }
            for place, relation in enumerate(record.relations or ())
        ],
    }


def _brief(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= _LONGEST_META else text[:_LONGEST_META] + "…"
