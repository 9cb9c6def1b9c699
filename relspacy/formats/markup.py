"""`.rel` files: text with its annotations inline, for people to read and correct.

# curie
[Marie Curie|curie:PERSON] was a chemist. {She|curie} lived in [Paris|paris:GPE].
> curie at/residence paris
"""

import re
from collections.abc import Iterator

from relspacy.annotation.records import (
    NAME,
    NOMINAL,
    PRONOUN,
    EntityRecord,
    MentionRecord,
    RelationRecord,
)
from relspacy.errors import RelspacyError
from relspacy.formats.checks import checked
from relspacy.formats.record import Record
from relspacy.formats.source import LINE_END, Source, located

PRONOUNS = frozenset(
    "i me my mine myself we us our ours ourselves you your yours he him his himself "  # noqa: SIM905
    "she her hers herself it its itself they them their theirs themselves there".split()
)
_MARK = re.compile(r"[\[{]|\|(?P<id>[\w-]+)(?::(?P<label>[\w-]+))?(?P<close>[\]}])|[\]}]")
_RELATION = re.compile(r">\s+(\S+)\s+(~?)([^\s/]+)(?:/(\S+))?\s+(\S+)\s*")
_HEADER = re.compile(r"^# +(.+)\n", re.MULTILINE)


def read(source: Source) -> Iterator[Record]:
    for record in parse_markup(LINE_END.sub("\n", source.text)):
        with located(f"document {record.id!r}"):
            yield checked(record)


def parse_markup(content: str) -> Iterator[Record]:
    preamble, *parts = _HEADER.split(content)
    if preamble.strip():
        raise RelspacyError("line 1: a document must start with '# its-id'")
    for document_id, body in zip(parts[::2], parts[1::2], strict=True):
        try:
            yield _parse_document(document_id.strip(), body)
        except RelspacyError as error:
            raise RelspacyError(f"document {document_id!r}: {error}") from None


def _parse_document(document_id: str, body: str) -> Record:
    lines = body.split("\n")
    text, entities = _parse_text("\n".join(x for x in lines if not x.startswith(">")).strip())
    ids = {entity.id for entity in entities}
    relations = [_parse_relation(line, ids) for line in lines if line.startswith(">")]
    return Record(text, document_id, entities, relations)


def _parse_text(marked: str) -> tuple[str, list[EntityRecord]]:
    text, position = "", 0
    opened: list[tuple[str, int]] = []
    labels: dict[str, str] = {}
    mentions: dict[str, list[MentionRecord]] = {}
    for mark in _MARK.finditer(marked):
        text += marked[position : mark.start()]
        position = mark.end()
        if mark[0] in "[{":
            opened.append((mark[0], len(text)))
            continue
        if not mark["id"] or not opened or opened[-1][0] + mark["close"] not in ("[]", "{}"):
            raise RelspacyError(f"expected [name|id] or {{noun|id}} at {text[-30:] + mark[0]!r}")
        bracket, start = opened.pop()
        if mark["label"] and labels.setdefault(mark["id"], mark["label"]) != mark["label"]:
            raise RelspacyError(f"the entity {mark['id']!r} has two types")
        kind = NAME if bracket == "[" else PRONOUN if text[start:].lower() in PRONOUNS else NOMINAL
        mentions.setdefault(mark["id"], []).append(MentionRecord(start, len(text), kind))
    if opened:
        raise RelspacyError(f"a mention is not closed at {text[opened[0][1] :][:30]!r}")
    if untyped := sorted(mentions.keys() - labels.keys()):
        raise RelspacyError(f"the entity {untyped[0]!r} has no type, as in [Oslo|oslo:GPE]")
    entities = [EntityRecord(key, labels[key], tuple(found)) for key, found in mentions.items()]
    return text + marked[position:], entities


def _parse_relation(line: str, entity_ids: set[str]) -> RelationRecord:
    match = _RELATION.fullmatch(line)
    if not match:
        raise RelspacyError(f"expected '> head label/subtype tail', got {line!r}")
    head, tilde, label, subtype, tail = match.groups()
    if unknown := sorted({head, tail} - entity_ids):
        raise RelspacyError(f"no entity has the id {unknown[0]!r}, in {line!r}")
    return RelationRecord(head, label, tail, subtype, symmetric=bool(tilde))
