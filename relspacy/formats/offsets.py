"""The units in which tools count offsets, and which of them a file uses."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from unicodedata import category

from relspacy.annotation.records import Offsets
from relspacy.formats.checks import same_words

Ruler = Callable[[int], int]  # From a file's offset to the number of code points before it.
Unit = Callable[[str], Ruler]
Quote = tuple[int, int, str]
_LONGEST_GAP = 1000
_UNSPACED = re.compile("[\u0e00-\u0eff\u2e80-\ud7af]")  # Thai, Lao and East Asian scripts.


def unit(pattern: str, width: Callable[[str], int]) -> Unit:
    """Counts each match of the pattern as `width(match)`, and any other character as one."""

    def measure(text: str) -> Ruler:
        return ruler((m.end(), len(m[0]), width(m[0])) for m in re.finditer(pattern, text))

    return measure


def ruler(pieces: Iterable[tuple[int, int, int]]) -> Ruler:
    """From the end, the length and the counted width of each piece where the last two differ."""
    ends, surplus = [], [0]
    for end, length, width in pieces:
        surplus.append(surplus[-1] + width - length)
        ends.append(end + surplus[-1])
    return lambda offset: offset - surplus[bisect_right(ends, offset)]


def code_points(text: str) -> Ruler:
    return int


_ASTRAL = "[\U00010000-\U0010ffff]"
utf16 = unit(_ASTRAL, lambda _: 2)
utf8 = unit(r"[^\0-\x7f]", lambda character: len(character.encode()))
# Git and editors change line ends after the offsets were taken.
crlf_as_one = unit("\r\n", lambda _: 1)
lf_as_two = unit("(?<!\r)\n", lambda _: 2)
utf16_with_crlf_as_one = unit(f"\r\n|{_ASTRAL}", lambda piece: 1 if piece == "\r\n" else 2)
TOOL_UNITS = (code_points, utf16, crlf_as_one, lf_as_two, utf16_with_crlf_as_one)


def fitting_ruler(text: str, quotes: Sequence[Quote], units: Iterable[Unit]) -> Ruler:
    """The first unit's under which the most quotes stand at their offsets."""
    best: tuple[int, Ruler] = (-1, int)
    for measure in units:
        at = measure(text)
        hits = sum(same_words(text[at(start) : at(end)], quote) for start, end, quote in quotes)
        if hits == len(quotes):
            return at
        if hits > best[0]:
            best = (hits, at)
    return best[1]


def misfit(text: str, spans: Iterable[Offsets], at: Ruler) -> int:
    """How badly the spans fit the words under a ruler, for files that quote nothing."""
    total = 0
    for start, end in ((at(start), at(end)) for start, end in spans):
        if 0 <= start < end <= len(text):
            cuts = sum(
                _is_word(text[edge - 1 : edge + 1]) for edge in (start, end) if 0 < edge < len(text)
            )
            total += 2 * cuts + text[start].isspace() + text[end - 1].isspace()
        else:
            total += 5
    return total


def _is_word(letters: str) -> bool:
    return all(category(x)[0] in "LMN" for x in letters) and not _UNSPACED.search(letters)


class Layout:
    """Rebuilds a text from pieces and their offsets, with spaces where the file gives nothing."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._counted = 0

    def place(self, piece: str, offset: int, width: int | None = None) -> int:
        """Add a piece, `width` long as its file counts. Returns where it starts in the text."""
        gap = offset - self._counted
        if not 0 <= gap <= _LONGEST_GAP:
            gap = int(self._length > 0)
        self._parts += [" " * gap, piece]
        self._counted = offset + (len(piece) if width is None else width)
        self._length += gap + len(piece)
        return self._length - len(piece)

    @property
    def text(self) -> str:
        return "".join(self._parts)
