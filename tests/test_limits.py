import json

import pytest

import relspacy
from benchmarks import capped
from benchmarks.collection import ARTICLES
from benchmarks.limits.texts import AWKWARD, FACT, ending_in_fact, is_fact, name_list, prose
from relspacy.features.batch import Batch
from relspacy.features.candidates import MAX_NEIGHBOURS, find_candidates
from relspacy.formats import read_records
from relspacy.training import train_on_records

SMALL = {name: ending_in_fact(make(size // 20)) for name, (size, make) in AWKWARD.items()}
needs_caps = pytest.mark.skipif(not capped.HAS_CAPS, reason="Only Linux caps a process's memory")


@pytest.fixture(scope="module")
def bundled():
    return relspacy.load()


@pytest.fixture(scope="module")
def thesis():
    sources = {"articles": list(read_records(ARTICLES))}
    return train_on_records(sources, config=capped.ROOT / "configs/thesis.cfg")


@pytest.fixture(params=["bundled", "thesis"])
def nlp(request):
    return request.getfixturevalue(request.param)


def evidence_of_fact(doc):
    return [
        sentence.text
        for relation in doc._.relations
        if is_fact(relation.head.name, relation.label, relation.tail.name)
        for sentence in relation.evidence
    ]


@pytest.mark.parametrize("name", SMALL)
def test_a_fact_after_awkward_text_is_not_lost(nlp, name):
    assert [text.strip() for text in evidence_of_fact(nlp(SMALL[name]))] == [FACT]


def test_a_fact_at_the_end_of_a_long_text_is_not_lost(bundled):
    assert evidence_of_fact(bundled(ending_in_fact(prose(30_000)))) == [FACT]


@pytest.mark.parametrize("text", ["", " ", " \n\t\n" * 1000, "x" * 100_000], ids=len)
def test_a_text_without_words_gives_no_relations(nlp, text):
    assert not nlp(text)._.relations


def test_the_pairs_of_a_list_do_not_grow_with_its_square(bundled):
    batch = Batch([bundled(name_list(4 * MAX_NEIGHBOURS))])
    assert len(batch.start) > 3 * MAX_NEIGHBOURS
    assert len(find_candidates(batch, window=0)) <= MAX_NEIGHBOURS * len(batch.start)


@needs_caps
def test_one_pair_named_again_and_again_does_not_fill_the_memory(tmp_path):
    _, make = AWKWARD["times one pair, with no full stop"]
    (tmp_path / "a.txt").write_text(make(1500))
    outcome = capped.relspacy("extract", tmp_path, "--n-process", 1, gigabytes=1.5).checked()
    assert "Siemens" in outcome.output


def test_a_ruled_line_is_not_taken_apart_sign_by_sign(nlp):
    # spaCy searches the whole of what is left for each sign that it takes off.
    assert len(nlp.make_doc("Contents " + "=" * 500)) == 2


@needs_caps
def test_extract_refuses_a_text_past_the_limit_and_does_the_rest(tmp_path):
    for number, text in enumerate(SMALL.values()):
        (tmp_path / f"{number:02}.txt").write_text(text)
    (tmp_path / "book.txt").write_text("word " * 200_001)
    outcome = capped.relspacy("extract", tmp_path, "--to", "jsonl", "--n-process", 1)
    assert outcome.status == 3
    assert "book.txt" in outcome.messages
    assert "1,000,000 characters" in outcome.messages
    records = [json.loads(line) for line in outcome.output.splitlines()]
    assert [record["text"] for record in records] == list(SMALL.values())
    assert all(record["relations"] for record in records)


@needs_caps
def test_the_cap_on_memory_is_enforced():
    assert "MemoryError" in capped.python("-c", "bytearray(2**30)", gigabytes=0.5).messages
