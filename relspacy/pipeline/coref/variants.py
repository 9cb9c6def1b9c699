"""The spellings of a name: which are the same, and which may be short for another."""

from functools import lru_cache
from typing import NamedTuple

from relspacy.pipeline.mentions.labels import PERSON
from relspacy.pipeline.mentions.lexicon import (
    NAME_WORDS,
    NATIONALITIES,
    NOUNS,
    PLACES,
    Noun,
    Place,
    spelling,
)

_DISPENSABLE = NAME_WORDS["legal form"] | NAME_WORDS["group word"] | {"&", "and"}
_THING_NOUNS = {word: noun for word, noun in NOUNS.items() if noun.type != PERSON}
_THING_NOUNS |= dict.fromkeys(NAME_WORDS["company word"], NOUNS["company"])


class Spelling(NamedTuple):
    key: str  # Equal for names that are surely the same.
    words: tuple[str, ...] = ()  # Of the key.
    place: Place | None = None
    nouns: tuple[Noun, ...] = ()  # That tell what it is: "Bank", "Inc."
    is_acronym: bool = False


@lru_cache(maxsize=2048)
def analyse(name: str) -> Spelling:
    whole = spelling(name)
    if place := PLACES.get(whole) or NATIONALITIES.get(whole):
        return Spelling(spelling(place.name), (), place)
    words = whole.split() or [name]
    nouns = tuple(filter(None, map(_THING_NOUNS.get, words)))
    if len(words) == 1:
        return Spelling(whole, (whole,), None, nouns, name.isupper())
    short = words.copy()
    while len(short) > 1 and short[-1] in _DISPENSABLE:
        short.pop()
    if len(short) > 2 and short[0] in ("ministry", "department") and short[1] == "of":
        short = [*short[2:], short[0]]
    if " ".join(short) in PLACES:  # "Texas Co." is not Texas.
        short = words
    return Spelling(
        " ".join(short), tuple(short), None, nouns, len(short) == 1 and name.split()[0].isupper()
    )


def acronyms(name: str) -> set[str]:
    """With and without the small words and the legal form: BOA and BA, BBC and GM."""
    words = spelling(name).split()
    major = [word for word in words if word not in NAME_WORDS["minor"]]
    forms = (words, major, [word for word in major if word not in _DISPENSABLE])
    return {"".join([word[0] for word in form]) for form in forms if len(form) > 1}


def is_short_form(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """As "Fjellvik" is of "Fjellvik Lines", and "Yankees" of "New York Yankees"."""
    size = len(short)
    if size >= len(long):
        return False
    if short == long[:size]:
        # "Barry University" is whole already, and not "Barry University Law School".
        is_whole = size > 1 and any(word in _THING_NOUNS for word in short if word != "state")
        return not is_whole or _THING_NOUNS.keys().isdisjoint(long[size:])
    if short == long[-size:]:
        # Neither "Bank of Leeds" nor "Upper Lake" can do without its start.
        return long[-size - 1] not in NAME_WORDS["minor"] | NAME_WORDS["distinguishing"]
    return long[-1] == "party" and short == (f"{long[0]}s",)


def is_abbreviation(short: str, long: str) -> bool:
    """Whether its letters come in order from the long form: "BfS", "5-FU"."""
    letters = iter(long.casefold())
    return all(letter in letters for letter in short.casefold() if letter.isalnum())
