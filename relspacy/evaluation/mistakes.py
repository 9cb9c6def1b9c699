"""The facts that a model missed or made up, each with its likely cause and its sentence."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from relspacy.annotation.records import Offsets
from relspacy.evaluation.comparison import Comparison, first_labels, pair_of

LONGEST_EXCERPT = 400


class Mistake(NamedTuple):
    document: str
    kind: Literal["missed", "spurious"]
    cause: str
    head: str
    label: str
    tail: str
    score: float | None
    instead: str | None  # The label that the other side has on this pair.
    sentence: str


def find_mistakes(comparison: Comparison, document: str) -> Iterator[Mistake]:
    """One for each false positive and each false negative. A wrong label is both."""
    gold, predicted = comparison.gold_facts, comparison.predicted_facts
    text, found = comparison.gold.text, comparison.found.keys()
    sides: list[tuple[Literal["missed", "spurious"], Mapping, Mapping, list | None]] = [
        ("spurious", predicted, gold, comparison.predicted.entities),
        ("missed", gold, predicted, comparison.gold.entities),
    ]
    for kind, facts, others, entity_records in sides:
        names = {entity.id: entity.name_in(text) for entity in entity_records or ()}
        starts = {e.id: sorted(m.start for m in e.mentions) for e in entity_records or ()}
        other_labels = first_labels(others)
        for fact, (relation, *_) in facts.items():
            if fact in others:
                continue
            pair, head, tail = pair_of(fact), relation.head, relation.tail
            shared = comparison.pairs.shared(pair)
            if not pair <= found:
                cause = "entity not found" if kind == "missed" else "entity not in gold"
            elif len(pair) == 1:
                cause = "one entity"
            elif fact[::-1] in others:
                cause = "reversed"
            elif pair in other_labels:
                cause = "other label"
            else:
                cause = "same sentence" if shared else "across sentences"
            passage = next(iter(shared or relation.evidence), (0, 0))
            yield Mistake(
                document,
                kind,
                cause,
                names[head],
                relation.label,
                names[tail],
                relation.score,
                other_labels.get(pair),
                _excerpt(comparison, passage, starts[head], starts[tail]),
            )


def _excerpt(comparison: Comparison, passage: Offsets, *entities: list[int]) -> str:
    """The passage, and the first sentence of any entity that it lacks, each cut to a readable
    length. An entity is the sorted starts of its mentions."""
    anchors: dict[Offsets, int] = {}
    for starts in entities:
        index = bisect_left(starts, passage[0])
        is_inside = index < len(starts) and starts[index] < passage[1]
        anchor = starts[index if is_inside else 0]
        place = passage if is_inside else comparison.pairs.sentence_at(anchor)
        anchors[place] = min(anchor, anchors.get(place, anchor))
    pieces = []
    for (start, end), anchor in sorted(anchors.items()):
        if end - start > LONGEST_EXCERPT:
            start = max(start, anchor - LONGEST_EXCERPT // 4)
            end = min(end, start + LONGEST_EXCERPT)
        pieces.append(" ".join(comparison.gold.text[start:end].split()))
    return " … ".join(pieces)
