"""The word lists in `words/`, as tables."""

import re
import unicodedata
from importlib.resources import files
from typing import NamedTuple

from relspacy.pipeline.mentions.labels import GPE, LOCATION


class Noun(NamedTuple):
    singular: str
    type: str
    group: str
    gender: str | None
    plural: bool


class Pronoun(NamedTuple):
    person: str  # The subject form that stands for its family: I, we, he, she, it or they.
    case: str


class Place(NamedTuple):
    name: str
    type: str
    group: str


def _sections(name: str) -> dict[str, str]:
    content = (files(__package__) / "words" / name).read_text(encoding="utf-8")
    _, *parts = re.split(r"(?m)^\[(.+)\]$", re.sub(r"(?m)^#.*", "", content))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _word_sets(name: str) -> dict[str, frozenset[str]]:
    return {heading: frozenset(words.split()) for heading, words in _sections(name).items()}


def _plural(noun: str) -> str:
    if noun.endswith(("man", "child", "wife")):
        return noun.replace("man", "men").replace("child", "children").replace("wife", "wives")
    if noun.endswith(("s", "x", "ch", "sh")):
        return noun + "es"
    return re.sub(r"(?<![aeou])y$", "ie", noun) + "s"


def _nouns() -> dict[str, Noun]:
    nouns: dict[str, Noun] = {}
    for heading, words in _sections("nouns.txt").items():
        entity_type, group, *gender = heading.split()
        for word in words.split():
            noun = Noun(word, entity_type, group, gender[0] if gender else None, group == "crowd")
            nouns.setdefault(_plural(word), noun._replace(plural=True))
            nouns[word] = noun
    return nouns


def find_noun(word: str) -> Noun | None:
    """A listed noun, or one that its ending gives away: "toymaker", "virologist"."""
    if word in NOUNS or not (ending := _TELLING_ENDING.search(word[-12:])):
        return NOUNS.get(word)
    like = "scientist" if ending[1] in ("ologist", "icist", "ician") else ending[1]
    like = {"woman": "businesswoman", "sman": "businessman"}.get(like, like)
    return NOUNS[like]._replace(singular=word)


def spelling(name: str) -> str:
    """What stays the same however a name is typed: "U.S." and "US", "Durán" and "Duran"."""
    if not name.isascii():
        name = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    elif name.replace(" ", "").isalpha():
        return name.lower()
    return " ".join(name.casefold().replace(" 's", "s").translate(_PUNCTUATION).split())


def _places() -> tuple[dict[str, Place], dict[str, Place | None]]:
    sections = _sections("places.txt")
    excluded = sections.pop("not a nationality").strip().splitlines()
    places: dict[str, Place] = {}
    nationalities: dict[str, Place | None] = {
        spelling(word + ending): None for word in excluded for ending in ("", "s")
    }
    for group, lines in sections.items():
        for line in lines.strip().splitlines():
            names, words = (re.findall(r"[^, ][^,]*", part) for part in line.split(":"))
            place = Place(names[0], LOCATION if group == "region" else GPE, group)
            places |= {spelling(name): place for name in names}
            if group == "country" and place.name not in ("China", "Korea"):
                places |= {
                    spelling(f"{form} of {names[0]}"): place for form in ("Kingdom", "Republic")
                }
            nationalities |= {spelling(w + ending): place for w in words for ending in ("", "s")}
    return places, nationalities


_ACCENTS = re.compile("[\u0300-\u036f]")
_PUNCTUATION = str.maketrans("-‐‑–,", "     ", ".'’‘\"“”()")
_TELLING_ENDING = re.compile(r"...(maker|ologist|icist|ician|woman|sman)$")
_PRONOUN_ROWS = (
    "I me my mine myself",
    "we us our ours ourselves",
    "he him his his himself",
    "she her her hers herself",
    "it it its its itself",
    "they them their theirs themselves",
)
_CASES = ("subject", "object", "possessive", "object", "reflexive")

GRAMMAR = _word_sets("grammar.txt")
NAME_WORDS = _word_sets("names.txt")
NOUNS = _nouns()
PLACES, NATIONALITIES = _places()
TITLES: dict[str, str | None] = (
    dict.fromkeys(NAME_WORDS["title"])
    | dict.fromkeys(NAME_WORDS["male title"], "male")
    | dict.fromkeys(NAME_WORDS["female title"], "female")
)
# A form with two cases takes the first here, but for "her", which its next word decides.
PRONOUNS = {
    form.lower(): Pronoun(row.split()[0], case)
    for row in _PRONOUN_ROWS
    for form, case in reversed(list(zip(row.split(), _CASES, strict=True)))
}
