"""Finds the gold entity that a predicted one stands for."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from relspacy.annotation.records import NAME, EntityRecord, Offsets


def same_entities(gold: Sequence[EntityRecord], predicted: Sequence[EntityRecord]) -> bool:
    """Whether both have the same ids at the same places, as when entities were given."""

    def places(entities: Sequence[EntityRecord]) -> dict[str, set[Offsets]]:
        return {e.id: {(m.start, m.end) for m in e.mentions} for e in entities}

    return places(gold) == places(predicted)


def match_entities(
    gold: Sequence[EntityRecord], predicted: Sequence[EntityRecord]
) -> dict[str, str]:
    """Map predicted ids to the gold entity with which their names share most characters.

    An entity with no name goes by its other mentions. Types play no part.
    """
    if same_entities(gold, predicted):
        return {entity.id: entity.id for entity in gold}
    owners: dict[int, dict[str, int]] = defaultdict(dict)
    for entity in gold:
        for start, end, *_ in entity.mentions:
            for position in range(start, end):
                owners[position][entity.id] = end - start
    matches = {}
    for entity in predicted:
        names = [mention for mention in entity.mentions if mention.kind == NAME]
        shared: Counter[str] = Counter()
        lengths: Counter[str] = Counter()
        for position in sorted({p for m in names or entity.mentions for p in range(*m[:2])}):
            if position in owners:
                shared.update(owners[position].keys())
                lengths.update(owners[position])
        if shared:
            # On a tie the tighter mention wins: Leeds, rather than the University of Leeds.
            matches[entity.id] = max(shared, key=lambda key: (shared[key], -lengths[key]))
    return matches
