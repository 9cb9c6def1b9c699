from collections import Counter
from itertools import combinations

import pytest

from relspacy.formats import ReadOptions, read_records


@pytest.mark.parametrize(
    ("split", "expected"),
    [("dev", (6781, 1291, 718, 536, 151, 107)), ("test", (7506, 1372, 688, 537, 121, 94))],
)
def test_five_relations_give_the_benchmarks_pair_counts(public, split, expected):
    path = public(f"corpora/redocred/{split}_revised.json")
    counts = Counter()
    for record in read_records(path, ReadOptions(mapping="five-relations")):
        first = {frozenset((r.head, r.tail)): r.label for r in reversed(record.relations)}
        pairs = set()
        for start, end in record.sentences:
            ids = [e.id for e in record.entities if any(start <= m.start < end for m in e.mentions)]
            pairs.update(map(frozenset, combinations(ids, 2)))
        counts.update(first.get(pair, "unrelated") for pair in pairs)
    labels = ("unrelated", "part", "role", "at", "social", "near")
    assert counts == dict(zip(labels, expected, strict=True))
