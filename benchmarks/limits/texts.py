"""Awkward but real texts, of any size."""

from collections.abc import Callable
from itertools import cycle, islice, product

FACT = "Marie Curie founded the Radium Institute."
_GIVEN_NAMES = ("Anna", "David", "Maria", "John", "Elena", "Peter", "Sarah", "Omar", "Laura")
_CITIES = ("Paris", "Lagos", "Boston", "Madrid", "Tokyo", "Lima", "Cairo")
_SYLLABLES = ("ber", "son", "mar", "kin", "dal", "ton", "vel", "ros", "han", "lin", "gor", "wick")
_STORY = (
    "{0}, the chief executive of {1} Holdings, arrived in {2} on Monday. "
    '"We have no plans to sell," she told reporters. The company is based in {2}.'
)


def _rows(count: int) -> list[tuple[str, str, str]]:
    """A different person and firm in each, and a city."""
    surnames = ("".join(parts).title() for parts in product(_SYLLABLES, repeat=4))
    found = zip(cycle(_GIVEN_NAMES), islice(surnames, count), cycle(_CITIES), strict=False)
    return [(f"{given} {surname}", f"{surname}ex", city) for given, surname, city in found]


def prose(words: int) -> str:
    return "\n\n".join(_STORY.format(*row) for row in _rows(words // 30))


def name_list(names: int) -> str:
    return "The signatories are " + ", ".join(person for person, _, _ in _rows(names))


def table(names: int) -> str:
    return "\n".join("{}\t{} Corp\t{}".format(*row) for row in _rows(names // 3))


# Each with its full size, and what makes a text of a given size.
AWKWARD: dict[str, tuple[int, Callable[[int], str]]] = {
    "words of prose": (100_000, prose),
    "names in a list": (2000, name_list),
    "names in a table": (2000, table),
    "times one name": (5000, lambda count: "John Smith, " * count),
    "times one name, unpunctuated": (5000, lambda count: "John Smith " * count),
    "times one sentence": (5000, lambda count: "John Smith works for Siemens. " * count),
    "times one pair, with no full stop": (5000, lambda count: "John Smith of Siemens, " * count),
    "pronouns": (5000, lambda count: "John Smith left. " + "He saw his son, " * (count // 2)),
    "letters in one token": (500_000, lambda count: "Ab" * (count // 2)),
    "characters of base64": (500_000, lambda count: "iVBORw0K+Gg/oAAAANSU" * (count // 20)),
    "characters of a dotted line": (5000, lambda count: "Contents " + "." * count),
    "characters of a ruled line": (5000, lambda count: "Contents " + "=" * count),
    "characters of white space": (500_000, lambda count: " \n\t\n" * (count // 4)),
}


def ending_in_fact(text: str) -> str:
    return f"{text} That is all.\n\n{FACT}"


def is_fact(head: str, label: str, tail: str) -> bool:
    """In either direction, as the thesis's labels have none."""
    names = {name.removeprefix("the ") for name in (head, tail)}
    return label == "role" and names == {"Marie Curie", "Radium Institute"}
