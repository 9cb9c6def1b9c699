"""How given names lean, counted in Faker's lists of names from many countries (MIT licence)."""

import pkgutil
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from relspacy.pipeline.coref.model import LONGEST_ENDING
from relspacy.pipeline.mentions.lexicon import spelling

_ENGLISH_WEIGHT = 3  # The text is English, so its Jean is more often a woman than France's is.
# These come first in a name, where a given name would.
_FAMILY_NAMES = (
    *("nguyen", "tran", "le", "pham", "kim", "lee", "park", "choi", "wang", "li", "zhang"),
    *("liu", "chen", "yang", "lin", "ma", "han", "sun", "tan", "lim"),
)
_LEAST_BEARERS = 4  # Of an ending.
_SHRINKAGE = 3  # Names' worth of weight on the next shorter ending.


def female_percent() -> dict[str, int]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for locale, gender, name in set(_listed_names()):
        votes[name][gender] += _ENGLISH_WEIGHT if locale in ("en_US", "en_GB") else 1
    shares = {name: count["female"] / count.total() for name, count in votes.items()}
    endings = _ending_shares(shares)
    # A name in only one list is less sure than one in ten.
    names = {
        name: (count["female"] + 0.05) / (count.total() + 0.1) for name, count in votes.items()
    }
    names |= dict.fromkeys(_FAMILY_NAMES, 0.5)
    return {key: round(100 * share) for key, share in sorted((names | endings).items())}


def _listed_names() -> Iterator[tuple[str, str, str]]:
    content = Path(__file__).with_name("coref_given_names.txt").read_text(encoding="utf-8")
    lists = re.sub(r"(?m)^#.*\n", "", content).split("\n\n")
    for gender, names in zip(("female", "male"), lists, strict=True):
        yield from (("own", gender, name.casefold()) for name in names.split())
    package = import_module("faker.providers.person")
    for module in pkgutil.iter_modules(package.__path__):
        provider = import_module(f"{package.__name__}.{module.name}").Provider
        for gender in ("female", "male"):
            for attribute in (f"first_names_{gender}", f"first_romanized_names_{gender}"):
                listed = getattr(provider, attribute, ())
                for name in () if isinstance(listed, property) else listed:
                    letters = spelling(name)
                    if letters.isascii() and letters.isalpha() and len(letters) > 1:
                        yield module.name, gender, letters


def _ending_shares(shares: dict[str, float]) -> dict[str, float]:
    endings = {"-": 0.5}
    for size in range(1, LONGEST_ENDING + 1):
        bearers = defaultdict(list)
        for name, share in sorted(shares.items()):
            if len(name) > size:
                bearers[name[-size:]].append(share)
        for ending, found in bearers.items():
            if len(found) >= _LEAST_BEARERS:
                prior = _SHRINKAGE * endings[f"-{ending[1:]}"]
                endings[f"-{ending}"] = (sum(found) + prior) / (len(found) + _SHRINKAGE)
    # An unlisted name comes from a language that the lists serve badly.
    return {ending: 0.5 + 0.6 * (share - 0.5) for ending, share in endings.items()}
