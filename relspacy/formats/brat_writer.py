"""Writes a brat collection: a `.txt` and a `.ann` for each document, and `annotation.conf`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from relspacy.annotation.records import KINDS, NAME
from relspacy.formats.brat import CONFIGURATION, KIND_ATTRIBUTE, SUBTYPE_ATTRIBUTE
from relspacy.formats.links import SAME_ENTITY, anchors, count_losses, mentions_by_entity
from relspacy.formats.record import Record

_LINE = re.compile(r"\S(?:[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")  # No span may hold a break.
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # Names that Windows reserves.


def write(records: Iterable[Record], path: Path, lost: Counter[str]) -> None:
    records = list(records)
    path.mkdir()
    for record, name in zip(records, _file_names(records, lost), strict=True):
        # A reader takes the first of two byte-order marks for the file's own.
        encoding = "utf-8-sig" if record.text.startswith("\ufeff") else "utf-8"
        (path / f"{name}.txt").write_bytes(record.text.encode(encoding))
        (path / f"{name}.ann").write_bytes("".join(_lines(record, lost)).encode())
        count_losses(record, lost)
        lost += {
            "documents' meta": int(bool(record.meta)),
            "that a document was annotated and has no entities": int(record.entities == []),
        }
    (path / CONFIGURATION).write_bytes(_configuration(records, lost).encode())


def _file_names(records: list[Record], lost: Counter[str]) -> Iterator[str]:
    """Names that stay in the folder, and differ even where case does not count."""
    taken: set[str] = set()
    for number, record in enumerate(records, 1):
        name = re.sub(r"[^\w .,()+=@-]|^\.", "_", record.id or f"document-{number}")
        name = "_" * bool(_DEVICE.match(name)) + name.encode()[:200].decode(errors="ignore")
        while name.casefold() in taken:
            name += f"-{number}"
        taken.add(name.casefold())
        if record.id not in (None, name):
            lost["document ids that cannot be file names (they are changed)"] += 1
        yield name


def _word(label: str) -> str:
    return re.sub(r"\s", "_", label)


def _lines(record: Record, lost: Counter[str]) -> Iterator[str]:
    mentions, spans, attributes = mentions_by_entity(record), count(1), count(1)
    ids = {entity_id: [f"T{next(spans)}" for _ in found] for entity_id, found in mentions.items()}
    labels = [entity.label for entity in record.entities or ()]
    for entity in record.entities or ():
        for span_id, (start, end, kind, _) in zip(ids[entity.id], mentions[entity.id], strict=True):
            parts = list(_LINE.finditer(record.text, start, end))
            offsets = ";".join(f"{part.start()} {part.end()}" for part in parts)
            yield f"{span_id}\t{_word(entity.label)} {offsets}\t{' '.join(p[0] for p in parts)}\n"
            if kind != NAME:
                yield f"A{next(attributes)}\t{KIND_ATTRIBUTE} {span_id} {kind.title()}\n"
        if len(entity.mentions) > 1:
            yield f"*\t{SAME_ENTITY} {' '.join(ids[entity.id])}\n"
    for number, relation in enumerate(record.relations or (), 1):
        head, tail = anchors(relation, mentions)
        arguments = f"Arg1:{ids[relation.head][head]} Arg2:{ids[relation.tail][tail]}"
        yield f"R{number}\t{_word(relation.label)} {arguments}\n"
        if relation.subtype:
            yield f"A{next(attributes)}\t{SUBTYPE_ATTRIBUTE} R{number} {_word(relation.subtype)}\n"
        labels += [relation.label, relation.subtype or ""]
    lost += {"spaces in labels (they become _)": sum(_word(label) != label for label in labels)}


def _configuration(records: list[Record], lost: Counter[str]) -> str:
    types = {_word(entity.label) for record in records for entity in record.entities or ()}
    relations = [relation for record in records for relation in record.relations or ()]
    directed = {_word(relation.label) for relation in relations if not relation.symmetric}
    subtypes = sorted({_word(relation.subtype) for relation in relations if relation.subtype})
    lost += {
        "the symmetry of relations whose label is directed elsewhere": sum(
            relation.symmetric and _word(relation.label) in directed for relation in relations
        )
    }
    any_pair = "Arg1:<ENTITY>, Arg2:<ENTITY>"
    lines = [
        "[entities]",
        *sorted(types),
        "[relations]",
        f"<OVERLAP>\t{any_pair}, <OVL-TYPE>:<ANY>",
        f"{SAME_ENTITY}\t{any_pair}, <REL-TYPE>:symmetric-transitive",
        *(
            f"{label}\t{any_pair}{'' if label in directed else ', <REL-TYPE>:symmetric'}"
            for label in sorted({_word(relation.label) for relation in relations})
        ),
        "[events]",
        "[attributes]",
        f"{KIND_ATTRIBUTE}\tArg:<ENTITY>, Value:{'|'.join(map(str.title, KINDS))}",
    ]
    if subtypes:
        lines.append(f"{SUBTYPE_ATTRIBUTE}\tArg:<RELATION>, Value:{'|'.join(subtypes)}")
    return "\n".join(lines) + "\n"
