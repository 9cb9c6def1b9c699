"""The learned part of co-reference: feature weights, and how given names lean."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import srsly

from relspacy.errors import RelspacyError

FORMAT_VERSION = 1
Feature = tuple[Any, ...]
LONGEST_ENDING = 4
_FEMININE_SURNAMES = ("ova", "eva", "skaya", "ska", "dottir", "iene")
_MASCULINE_SURNAMES = ("ov", "ev")


@dataclass(frozen=True)
class Model:
    weights: dict[str, dict[Feature, float]]  # For each class of anaphor.
    # The percentage of women among the bearers of a given name, or of an ending such as "-ina".
    female_percent: dict[str, int]

    def female_share(self, name: Sequence[str]) -> float:
        """How likely a woman is to bear the name, given as the words of its `spelling`."""
        given = name[1] if len(name[0]) == 1 and len(name) > 2 else name[0]  # "J. Edgar Hoover"
        percent = self.female_percent.get(given)
        if percent is None:
            surname = name[-1]
            if len(surname) > 5 and surname.endswith(_FEMININE_SURNAMES):
                return 0.95
            if len(surname) > 4 and surname.endswith(_MASCULINE_SURNAMES):
                return 0.1
            endings = (f"-{given[-size:]}" for size in range(LONGEST_ENDING, 0, -1))
            percent = next(filter(None, map(self.female_percent.get, endings)), 50)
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
