"""Text and offsets for the formats that give only lists of words."""

from relspacy.annotation.records import Offsets
from relspacy.errors import RelspacyError


def join_words(words: list[str]) -> tuple[str, list[Offsets]]:
    """The words with single spaces between them, and the offsets of each."""
    offsets, start = [], 0
    for word in words:
        end = start + len(word)
        offsets.append((start, end))
        start = end + 1
    return " ".join(words), offsets


def word_span(offsets: list[Offsets], first: int, stop: int) -> Offsets:
    """The character offsets of the words from `first` up to `stop`."""
    if not 0 <= first < stop <= len(offsets):
        raise RelspacyError(f"the span {first}:{stop} does not lie in the {len(offsets)} tokens")
    return offsets[first][0], offsets[stop - 1][1]


def not_empty(spans: list[Offsets]) -> list[Offsets]:
    return [span for span in spans if span[0] < span[1]]
