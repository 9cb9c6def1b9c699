"""Groups mentions into entities."""

from collections.abc import Sequence


def commonest(labels: Sequence[str]) -> str:
    """The most common label; the first on a tie."""
    return max(dict.fromkeys(labels), key=labels.count)
