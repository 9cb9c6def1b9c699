"""The facts that a model missed or made up, each with its likely cause and its sentence."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from relspacy.annotation.records import EntityRecord, Offsets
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
    text, found = comparison.gold.text, set(comparison.matches.values())
    sides: list[tuple[Literal["missed", "spurious"], Mapping, Mapping, list | None]] = [
        ("spurious", predicted, gold, comparison.predicted.entities),
        ("missed", gold, predicted, comparison.gold.entities),
    ]
    for kind, facts, others, entity_records in sides:
        entities = {entity.id: entity for entity in entity_records or ()}
        other_labels = first_labels(others)
        for fact, (relation, *_) in facts.items():
            if fact in others:
                continue
            pair, head, tail = pair_of(fact), entities[relation.head], entities[relation.tail]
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
            passages = list(relation.evidence or shared)[:1] or comparison.pairs.sentences
            yield Mistake(
                document,
                kind,
                cause,
                head.name_in(text),
                relation.label,
                tail.name_in(text),
                relation.score,
                other_labels.get(pair),
                _excerpt(text, passages, head, tail),
            )


def _excerpt(text: str, passages: list[Offsets], head: EntityRecord, tail: EntityRecord) -> str:
    """For each entity, the first passage that mentions it, cut to a readable length."""
    chosen: dict[Offsets, list[Offsets]] = {}
    for entity in (head, tail):
        places = (
            (passage, (m.start, m.end))
            for m in entity.mentions
            for passage in passages
            if passage[0] <= m.start < passage[1]
        )
        passage, mention = next(places, (passages[0], passages[0]))
        chosen.setdefault(passage, []).append(mention)
    pieces = []
    for (start, end), mentions in sorted(chosen.items()):
        if end - start > LONGEST_EXCERPT:
            start = max(start, min(mentions)[0] - LONGEST_EXCERPT // 4)
            end = min(end, start + LONGEST_EXCERPT)
        pieces.append(" ".join(text[start:end].split()))
    return " … ".join(pieces)
