"""Entity labels: which to keep, what to call them, and which of the five types each is."""

import warnings
from collections.abc import Mapping
from functools import lru_cache

from relspacy.errors import RelspacyError

PERSON, ORGANIZATION, GPE, LOCATION, FACILITY = TYPES = (
    "PERSON",
    "ORGANIZATION",
    "GPE",
    "LOCATION",
    "FACILITY",
)
PLACE_TYPES = (GPE, LOCATION, FACILITY)

DEFAULT_LABEL_MAP = dict(zip(TYPES, TYPES, strict=True)) | {
    "PER": PERSON,
    "ORG": ORGANIZATION,
    "LOC": LOCATION,
    "FAC": FACILITY,
}
_SYNONYMS = DEFAULT_LABEL_MAP | {
    "PEOP": PERSON,
    "PERS": PERSON,
    "ORGANISATION": ORGANIZATION,
    "COMPANY": ORGANIZATION,
    "PLACE": LOCATION,
}
_NOT_ENTITIES = (
    *("CARDINAL", "DATE", "MONEY", "NUM", "ORDINAL", "PERCENT", "QUANTITY", "TIME"),
    *("EVENT", "LANGUAGE", "LAW", "PRODUCT", "WORK_OF_ART"),
    *("MISC", "NORP"),  # The nationalities among these are found by their spelling.
)


@lru_cache(maxsize=1024)
def type_of(label: str) -> str | None:
    """Which of the five types a label means, if any."""
    return _SYNONYMS.get(label.upper())


class LabelMap:
    """Turns a recogniser's labels into a pipeline's. A label mapped to `None` is dropped."""

    def __init__(self, targets: Mapping[str, str | None] | None) -> None:
        given = DEFAULT_LABEL_MAP if targets is None else targets
        for source, target in given.items():
            if target is not None and not (isinstance(target, str) and target):
                raise RelspacyError(
                    f"label_map must give {source!r} a label, or null to drop it, not {target!r}."
                )
        self.targets: dict[str, str | None] = {**dict.fromkeys(_NOT_ENTITIES), **given}
        self.by_type = _labels_by_type(given)

    def warn_of_unknown(self, labels: set[str]) -> None:
        """Warn of the labels that the map lacks, once."""
        if unknown := sorted(labels.difference(self.targets)):
            self.targets |= dict.fromkeys(unknown)
            known = sorted({target for target in self.targets.values() if target})
            warnings.warn(
                f"relspacy ignores names labelled {', '.join(map(repr, unknown))}: its entity "
                f"types are {', '.join(known)}. To use them, map each to one of these in the "
                "label_map of relspacy_mentions.",
                stacklevel=2,
            )


def _labels_by_type(targets: Mapping[str, str | None]) -> dict[str, str]:
    """The label for nominals, pronouns and nationalities of each type that the pipeline has."""
    labels: dict[str, str] = {}
    for target in filter(None, targets.values()):
        if entity_type := type_of(target):
            labels.setdefault(entity_type, target)
    if LOCATION in labels:
        # A schema with one type of place means it to cover all three.
        labels = {t: labels[LOCATION] for t in PLACE_TYPES if targets.get(t, t)} | labels
    return labels
