from collections import Counter
from itertools import combinations

import pytest

from relspacy.errors import RelspacyError
from relspacy.formats import ReadOptions, read_records
from tests.formats.common import SAMPLES, facts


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


def mapped(tmp_path, config):
    (tmp_path / "map.cfg").write_text(config)
    skipped = Counter()
    options = ReadOptions(mapping=tmp_path / "map.cfg")
    record, _ = read_records(SAMPLES / "own.jsonl", options, skipped)
    return record, skipped


def test_a_rule_turns_a_relation_round_to_fit_its_types(tmp_path):
    rule = '[rules]\n[rules.a]\nlabel = "founder"\nfrom = ["founded"]\nhead = ["ORG"]\n'
    record, skipped = mapped(tmp_path, rule)
    assert facts(record) == [("Nordlys", "founder", "Åse Lie")]
    assert skipped == {"relations that the mapping drops": 1}


@pytest.mark.parametrize(
    "config",
    [
        '[drop]\nlabels = ["based_in"]',
        '[drop]\ntypes = ["LOC"]',
        '[entities]\nPER = "P"\nORG = "O"',
    ],
)
def test_dropping_one_thing_keeps_the_rest(tmp_path, config):
    assert facts(mapped(tmp_path, config)[0]) == [("Åse Lie", "founded", "Nordlys")]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('[entites]\nPER = "P"', "unknown key 'entites'"),
        ("PER = P", "map.cfg"),
        ("[drop]\nlabels = ${no.such}", "map.cfg"),
        ('[entities]\nGENE = "G"', "the corpus has only LOC, ORG, PER"),
    ],
)
def test_a_bad_mapping_is_refused(tmp_path, config, message):
    with pytest.raises(RelspacyError, match=message):
        mapped(tmp_path, config)
