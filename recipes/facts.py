"""What the open corpora's relations mean in our schema, and Records made of their facts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from relspacy.annotation.records import (
    NAME,
    NOMINAL,
    PRONOUN,
    EntityRecord,
    MentionRecord,
    Offsets,
    RelationRecord,
    Scope,
)
from relspacy.formats import Record
from relspacy.pipeline.mentions.labels import GPE, ORGANIZATION, PERSON
from relspacy.pipeline.mentions.lexicon import GRAMMAR, PRONOUNS

UNKNOWN = "UNKNOWN"
RELATIVE_PRONOUNS = frozenset({"who", "whom", "whose", "which", "that", "where"})


class Meaning(NamedTuple):
    label: str
    subtype: str | None
    head_type: str
    tail_type: str
    # What is false of a pair that lacks the relation. Nothing, if the relation is narrower than
    # any of our subtypes: someone who is no chief executive may still be a mayor.
    denies: tuple[str, ...] = ()


def _whole_subtype(label: str, subtype: str, head_type: str, tail_type: str) -> Meaning:
    return Meaning(label, subtype, head_type, tail_type, (f"{label}/{subtype}",))


# Where people are born and live, and where organizations are based, is nearly always a GPE.
BIRTHPLACE = _whole_subtype("at", "birthplace", PERSON, GPE)
RESIDENCE = _whole_subtype("at", "residence", PERSON, GPE)
DEATH_PLACE = Meaning("at", "located", PERSON, GPE)
HEADQUARTERS = Meaning("at", "based", ORGANIZATION, GPE)  # "A British firm" is none, but `based`.
SUBSIDIARY = _whole_subtype("part", "subsidiary", ORGANIZATION, ORGANIZATION)
CITIZEN = _whole_subtype("role", "citizen", PERSON, GPE)
FOUNDER = _whole_subtype("role", "founder", PERSON, ORGANIZATION)
STUDENT = _whole_subtype("role", "student", PERSON, ORGANIZATION)
CHIEF_EXECUTIVE = Meaning("role", "leader", PERSON, ORGANIZATION)
MEMBER = Meaning("role", "member", PERSON, ORGANIZATION)
EMPLOYEE_OR_MEMBER = Meaning("role", None, PERSON, ORGANIZATION, ("role/employee", "role/member"))
SPOUSE = _whole_subtype("social", "spouse", PERSON, PERSON)
CHILD = _whole_subtype("social", "parent-child", PERSON, PERSON)
SIBLING = _whole_subtype("social", "sibling", PERSON, PERSON)


def fact_record(
    text: str,
    record_id: str,
    spans: Mapping[str, Iterable[Offsets]],
    meaning: Meaning,
    pairs: Sequence[tuple[str, str]],
    *,
    exhaustive: bool,
    **fields: Any,
) -> Record:
    """A passage judged for one relation, which holds of `pairs`, each head first.

    If the judging was `exhaustive`, every other pair of its entities lacks the relation.
    """
    pairs = [(head, tail) for head, tail in dict.fromkeys(pairs) if head != tail]
    types = {tail: meaning.tail_type for _, tail in pairs}
    types |= {head: meaning.head_type for head, _ in pairs}
    entities = [
        EntityRecord(
            key,
            types.get(key, UNKNOWN),
            tuple(MentionRecord(a, b, _kind(text[a:b])) for a, b in sorted(set(offsets))),
        )
        for key, offsets in spans.items()
    ]
    label, subtype = meaning.label, meaning.subtype
    symmetric = label in ("social", "near")
    relations = [RelationRecord(h, label, t, subtype, symmetric=symmetric) for h, t in pairs]
    if exhaustive and meaning.denies:
        scope = Scope(meaning.denies)
    else:
        scope = Scope(meaning.denies or (f"{label}/{subtype}" if subtype else label,), tuple(pairs))
    return Record(text, record_id, entities, relations, scope=scope, **fields)


def _kind(mention: str) -> str:
    if mention.lower() in PRONOUNS and mention != "US":
        return PRONOUN
    first, *rest = mention.split()
    words = rest if rest and first.lower() in GRAMMAR["determiner"] else [first, *rest]
    return NOMINAL if " ".join(words).islower() else NAME
