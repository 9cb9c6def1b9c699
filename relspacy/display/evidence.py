"""The passages to show for a relation: never none, and never a page long."""

import re
from bisect import bisect_left

from relspacy.annotation.records import EntityRecord, MentionRecord, Offsets, RelationRecord

MAX_PASSAGE = 1000
_CONTEXT = 200
_SENTENCE_BREAK = re.compile(  # Not after a short capitalized word, which may be "Gov."
    r"(?:(?<=\w{4})|(?<=[a-z]{3})|(?<=\b[a-z]{2}))[.!?][\"'”’)]*(\s+)|(\n\s*\n)"
)


def passages(
    text: str, relation: RelationRecord, head: EntityRecord, tail: EntityRecord
) -> list[Offsets]:
    """The relation's evidence. Where a corpus gives none, a place where the two stand together.

    A list with no full stop is one huge sentence; only the part around the two is shown.
    """
    found: list[Offsets] = []
    for start, end in relation.evidence or [(0, len(text))]:
        if relation.evidence and end - start <= MAX_PASSAGE:
            found.append((start, end))
        else:
            found += _around_both(text, start, end, head, tail)
    return list(dict.fromkeys(found))


def _around_both(
    text: str, start: int, end: int, head: EntityRecord, tail: EntityRecord
) -> list[Offsets]:
    heads, tails = (sorted(m for m in e.mentions if start <= m.start < end) for e in (head, tail))
    if not heads or not tails:
        return [_widen(text, m.start, m.end) for m in (heads or tails)[:1]]
    first, second = _best_pair(text, heads, tails)
    if second.start - first.end > MAX_PASSAGE - 2 * _CONTEXT:
        return [_widen(text, m.start, m.end) for m in (first, second)]
    return [_widen(text, first.start, max(first.end, second.end))]


def _best_pair(
    text: str, some: list[MentionRecord], others: list[MentionRecord]
) -> tuple[MentionRecord, MentionRecord]:
    """The first two neighbours in one sentence, or else the closest."""
    pairs = []
    for mention in some:
        after = bisect_left(others, mention)
        for other in others[max(after - 1, 0) : after + 1]:
            first, second = sorted((mention, other))
            is_near = second.start - first.end <= _CONTEXT
            if is_near and not _SENTENCE_BREAK.search(text, first.end, second.start):
                return first, second
            pairs.append((first, second))
    return min(pairs, key=lambda pair: pair[1].start - pair[0].end)


def _widen(text: str, start: int, end: int) -> Offsets:
    left, right = max(start - _CONTEXT, 0), min(end + _CONTEXT, len(text))
    for before in _SENTENCE_BREAK.finditer(text, left, start):
        left = before.end()
    if after := _SENTENCE_BREAK.search(text, end, right):
        right = after.start(after.lastindex or 0)
    return left, right
