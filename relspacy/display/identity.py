"""When entities of different documents are one and the same."""

from unicodedata import normalize

from relspacy.annotation.records import NAME, EntityRecord

_PERSON_LABELS = ("PERSON", "PER")


def merge_key(text: str, entity: EntityRecord) -> str | None:
    """Equal for entities of one type and full name; None for one that has no full name.

    "The company" and "Smith" are someone else in every document.
    """
    words = normalize("NFKC", entity.name_in(text)).casefold().replace("’", "'").split()
    named = any(mention.kind == NAME for mention in entity.mentions)
    if not named or (entity.label.upper() in _PERSON_LABELS and len(words) < 2):
        return None
    return f"{entity.label}\t{' '.join(words)}"


def aliases(text: str, entity: EntityRecord) -> set[str]:
    """The entity's name, and every other name that its document calls it by."""
    return {entity.name_in(text)} | {
        text[m.start : m.end] for m in entity.mentions if m.kind == NAME
    }
