"""KnowledgeNet's passages as Records, one for each relation that a passage was judged for.

Only arguments are marked, so a passage with no facts may have no entities. Arguments with one
Wikidata link are one entity, whose id is that link's. `meta` holds the `document` and the
passage's `start` in it.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from recipes import facts
from relspacy.annotation.records import Offsets
from relspacy.formats import Record

TABLE = "human_readable-v10-notest"
MEANINGS = {
    "CEO": facts.CHIEF_EXECUTIVE,
    "CHILD_OF": facts.CHILD,
    "EDUCATED_AT": facts.STUDENT,
    "EMPLOYEE_OR_MEMBER_OF": facts.EMPLOYEE_OR_MEMBER,
    "FOUNDED_BY": facts.FOUNDER,
    "HEADQUARTERS": facts.HEADQUARTERS,
    "NATIONALITY": facts.CITIZEN,
    "PLACE_OF_BIRTH": facts.BIRTHPLACE,
    "PLACE_OF_RESIDENCE": facts.RESIDENCE,
    "POLITICAL_AFFILIATION": facts.MEMBER,
    "SPOUSE": facts.SPOUSE,
    "SUBSIDIARY_OF": facts.SUBSIDIARY,
}
OBJECT_IS_HEAD = ("CEO", "FOUNDED_BY")
# The table does not escape its passages, so an HTML parser would take their "<" for markup.
_MARKUP = re.compile(r"^<p> |</?(?:p|span|a)(?: [^>]*)?>")
_NAME_BEFORE = re.compile(
    r"((?:[A-Z][\w.&'’-]* (?:of |de |& )?)*[A-Z][\w.&'’-]*),? (?:[a-z]{2,4} )?$"
)


class Argument(NamedTuple):
    span: Offsets
    link: str | None


class Passage(NamedTuple):
    document: str
    start: int
    text: str


Judgements = dict[str, list[tuple[Argument, Argument]]]


def is_held_out(document: str) -> bool:
    return zlib.crc32(document.encode()) % 5 == 0


def read(corpora: Path, *, held_out: bool = False) -> list[Record]:
    """Four fifths of the documents, or with `held_out` the fifth that nothing may train on."""
    with ZipFile(corpora / "knowledgenet" / f"{TABLE}.zip") as archive:
        table = archive.read(f"{TABLE}.html").decode()
    passages: dict[Passage, Judgements] = defaultdict(dict)
    for row in re.findall(r"<tr><td.*?</tr>", table, re.DOTALL):
        _, document, start, _, *edges, relation, marked = re.findall(
            r"<td[^>]*>(.*?)</td>", row, re.DOTALL
        )
        if relation in MEANINGS:
            passage = Passage(document, int(start), _MARKUP.sub("", marked))
            found = passages[passage].setdefault(relation, [])
            if edges[0] != "-":
                a, b, c, d = (int(edge) - passage.start for edge in edges)
                pair = (
                    Argument((a, b), _link(marked, "subject")),
                    Argument((c, d), _link(marked, "object")),
                )
                found.append((pair[1], pair[0]) if relation in OBJECT_IS_HEAD else pair)
    tested = {passage.text for passage in passages if is_held_out(passage.document)}
    return [
        record
        for passage, judgements in sorted(passages.items())
        if (is_held_out(passage.document) if held_out else passage.text not in tested)
        for record in _records(passage, judgements)
    ]


def _link(marked: str, role: str) -> str | None:
    match = re.search(rf'<span id="{role}"><a href="[^"]*/(Q\d+)"', marked)
    return match[1] if match else None


def _records(passage: Passage, judgements: Judgements) -> Iterator[Record]:
    arguments = {argument for pairs in judgements.values() for pair in pairs for argument in pair}
    ids, spans = _entities(passage.text, arguments)
    for relation, pairs in sorted(judgements.items()):
        meaning = MEANINGS[relation]
        kept = [(ids[a.span], ids[b.span]) for a, b in pairs if a.span in ids and b.span in ids]
        exhaustive = len(kept) == len(pairs)
        if kept or (exhaustive and meaning.denies):
            yield facts.fact_record(
                passage.text,
                f"knowledgenet-{passage.document}-{passage.start}-{relation}",
                spans,
                meaning,
                kept,
                exhaustive=exhaustive,
                meta={"document": passage.document, "start": passage.start},
            )


def _entities(
    text: str, arguments: set[Argument]
) -> tuple[dict[Offsets, str], dict[str, list[Offsets]]]:
    """Each argument's entity, and each entity's mentions. "Who" stands for the name before it."""
    links = {span: link for span, link in sorted(arguments, key=str) if link}
    ids: dict[Offsets, str] = {}
    spans: dict[str, list[Offsets]] = defaultdict(list)
    ordered = sorted({argument.span for argument in arguments})
    relatives = [s for s in ordered if text[slice(*s)].lower() in facts.RELATIVE_PRONOUNS]
    for span in (span for span in ordered if span not in relatives):
        ids[span] = links.get(span, f"at{span[0]}")
        spans[ids[span]].append(span)
    for span in relatives:
        if links.get(span) in spans:
            ids[span] = links[span]
        elif name := _NAME_BEFORE.search(text, 0, span[0]):
            same = (ids[other] for other in ordered if other in ids and other[1] == name.end(1))
            ids[span] = next(same, links.get(span, f"at{name.start()}"))
            spans.setdefault(ids[span], [name.span(1)])
    return ids, spans
