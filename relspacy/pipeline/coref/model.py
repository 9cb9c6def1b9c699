"""The learned part of co-reference: feature weights, and how given names lean."""

import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import srsly

from relspacy.errors import RelspacyError

FORMAT_VERSION = 1
Feature = tuple[Any, ...]
LONGEST_ENDING = 4


def plain_letters(name: str) -> str:
    """Without accents, which English text often drops."""
    if name.isascii():
        return name
    return "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))


@dataclass(frozen=True)
class Model:
    weights: dict[str, dict[Feature, float]]  # For each class of anaphor.
    # The percentage of women among the bearers of a given name, or of an ending such as "-ina".
    female_percent: dict[str, int]

    def female_share(self, given_name: str) -> float:
        given_name = plain_letters(given_name)
        percent = self.female_percent.get(given_name)
        if percent is None:
            endings = (f"-{given_name[-size:]}" for size in range(LONGEST_ENDING, 0, -1))
            percent = next(
                (self.female_percent[e] for e in endings if e in self.female_percent), 50
            )
        return percent / 100

    def to_bytes(self) -> bytes:
        weights = {anaphor: list(table.items()) for anaphor, table in self.weights.items()}
        return srsly.msgpack_dumps(
            {"version": FORMAT_VERSION, "weights": weights, "female_percent": self.female_percent}
        )


@cache
def bundled_model() -> Model:
    content = (files("relspacy") / "bundled" / "coref.msgpack").read_bytes()
    fields = srsly.msgpack_loads(content, use_list=False)
    if fields["version"] != FORMAT_VERSION:
        raise RelspacyError("The bundled co-reference weights are of another version. Reinstall.")
    weights = {anaphor: dict(pairs) for anaphor, pairs in fields["weights"].items()}
    return Model(weights, fields["female_percent"])
