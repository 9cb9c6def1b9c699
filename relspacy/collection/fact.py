"""A relation taken out of its document, with all that is needed to read it and to find it again."""

from typing import Any, NamedTuple


class Fact(NamedTuple):
    document: str
    head: str
    head_type: str
    label: str
    subtype: str | None
    tail: str
    tail_type: str
    score: float | None
    symmetric: bool
    inferred: bool
    evidence: str
    meta: dict[str, Any]
    # Equal for one entity, in whichever document.
    head_key: str
    tail_key: str

    @property
    def full_label(self) -> str:
        return f"{self.label}/{self.subtype}" if self.subtype else self.label
