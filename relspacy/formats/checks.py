"""What must hold of a record, whichever format it came from."""

from dataclasses import replace
from unicodedata import normalize

from relspacy.annotation.records import KINDS, EntityRecord, Offsets
from relspacy.errors import RelspacyError
from relspacy.formats.record import Record
from relspacy.formats.source import shown


def checked(record: Record) -> Record:
    """The record, with white space trimmed off its mentions. Raises if it is not consistent."""
    text = record.text
    ids: set[str] = set()
    for entity in record.entities or ():
        if entity.id in ids:
            raise RelspacyError(f"two entities have the id {entity.id!r}")
        ids.add(entity.id)
    for relation in record.relations or ():
        if not relation.label.strip():
            raise RelspacyError(f"the relation from {relation.head!r} has an empty label")
        _check_ids(f"the relation {relation.label!r}", (relation.head, relation.tail), ids)
        for head, _, tail in relation.premises:
            _check_ids("a premise", (head, tail), ids)
        for start, end in relation.evidence:
            check_offsets("the evidence", text, start, end)
    for pair in record.scope.pairs or ():
        _check_ids("the scope", pair, ids)
    _check_sequence("token", text, record.tokens or [])
    _check_sequence("sentence", text, record.sentences or [])
    if not record.entities:
        return record
    return replace(record, entities=[_checked_entity(entity, text) for entity in record.entities])


def check_offsets(what: str, text: str, start: int, end: int) -> None:
    if start >= end:
        raise RelspacyError(f"{what} at {start}:{end} does not end after its start")
    if start < 0 or end > len(text):
        raise RelspacyError(
            f"{what} at {start}:{end} lies outside the text, which has {len(text)} characters"
        )


def check_mention(text: str, start: int, end: int, quoted: str | None = None) -> None:
    """Raise unless the offsets lie in the text and hold the words that the file quotes."""
    check_offsets("the mention", text, start, end)
    if quoted is not None and not same_words(text[start:end], quoted):
        raise RelspacyError(
            f"the mention {shown(quoted)} does not match the text at {start}:{end}, "
            f"which is {shown(text[start:end])}"
        )


def same_words(one: str, other: str) -> bool:
    """Equal but for white space, which a line cannot quote, and for how accents are composed."""
    return one == other or normalize("NFC", one).split() == normalize("NFC", other).split()


def trimmed(text: str, start: int, end: int) -> Offsets:
    """The offsets without the white space at their edges."""
    words = text[start:end].lstrip()
    start = end - len(words)
    return start, start + len(words.rstrip())


def _checked_entity(entity: EntityRecord, text: str) -> EntityRecord:
    if not entity.mentions:
        raise RelspacyError(f"the entity {entity.id!r} has no mentions")
    if not entity.label.strip():
        raise RelspacyError(f"the entity {entity.id!r} has an empty label")
    mentions = []
    for mention in entity.mentions:
        start, end, kind, _ = mention
        check_offsets("the mention", text, start, end)
        if kind not in KINDS:
            raise RelspacyError(f"a mention's kind is one of {', '.join(KINDS)}, got {kind!r}")
        if text[start].isspace() or text[end - 1].isspace():
            if text[start:end].isspace():
                raise RelspacyError(f"the mention at {start}:{end} is only white space")
            start, end = trimmed(text, start, end)
            mention = mention._replace(start=start, end=end)
        mentions.append(mention)
    return EntityRecord(entity.id, entity.label, tuple(mentions), entity.name)


def _check_ids(what: str, named: tuple[str, str], ids: set[str]) -> None:
    for entity_id in named:
        if entity_id not in ids:
            raise RelspacyError(f"{what} names {entity_id!r}, and no entity has that id")


def _check_sequence(what: str, text: str, spans: list[Offsets]) -> None:
    position, length = 0, len(text)
    for start, end in spans:
        if not position <= start < end <= length:
            check_offsets(f"the {what}", text, start, end)
            raise RelspacyError(f"the {what} at {start}:{end} starts before the last one ends")
        position = end
