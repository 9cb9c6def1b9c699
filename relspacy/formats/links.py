"""What the writers for annotation tools share: tools link mentions, and hold little else."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from relspacy.annotation.records import MentionRecord, RelationRecord, Scope
from relspacy.formats.record import Record

SAME_ENTITY = "same_entity"  # The label that co-reference has in a tool.
Mentions = dict[str, list[MentionRecord]]


def mentions_by_entity(record: Record) -> Mentions:
    return {entity.id: sorted(entity.mentions) for entity in record.entities or ()}


def anchors(relation: RelationRecord, mentions: Mentions) -> tuple[int, int]:
    """The indices of the two mentions to link: the closest, in the best evidence if it has both."""
    heads, tails = mentions[relation.head], mentions[relation.tail]
    if relation.head == relation.tail:
        return 0, len(heads) - 1
    windows = [range(len(heads)), range(len(tails))]
    for start, end in relation.evidence:
        inside = [range(_index(side, start), _index(side, end)) for side in (heads, tails)]
        if all(inside):
            windows = inside
            break
    if len(windows[0]) <= len(windows[1]):
        return _closest(heads, windows[0], tails, windows[1])
    return _closest(tails, windows[1], heads, windows[0])[::-1]


def _closest(
    few: list[MentionRecord], window: range, many: list[MentionRecord], other_window: range
) -> tuple[int, int]:
    pairs = (
        (one, min(max(_index(many, few[one].start) - step, other_window[0]), other_window[-1]))
        for one in window
        for step in (1, 0)
    )
    return min(pairs, key=lambda pair: abs(few[pair[0]].start - many[pair[1]].start))


def count_losses(record: Record, lost: Counter[str]) -> None:
    entities, relations = record.entities or (), record.relations or ()
    lost += {
        "names of entities": sum(entity.name is not None for entity in entities),
        "scores of mentions": sum(m.score != 1 for entity in entities for m in entity.mentions),
        "scores of relations": sum(relation.score is not None for relation in relations),
        "evidence of relations": sum(bool(relation.evidence) for relation in relations),
        "premises of inferred relations": sum(bool(relation.premises) for relation in relations),
        "documents' tokens": int(bool(record.tokens)),
        "documents' sentences": int(bool(record.sentences)),
        "documents' scopes": int(record.scope != Scope()),
        "that a document is not annotated for relations": int(
            record.entities is not None and record.relations is None
        ),
    }


def _index(mentions: Sequence[MentionRecord], offset: int) -> int:
    return bisect_left(mentions, offset, key=lambda mention: mention.start)
