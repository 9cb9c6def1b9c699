import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from relspacy.annotation import store
from relspacy.errors import RelspacyError
from relspacy.features.batch import Batch
from relspacy.features.candidates import MAX_NEIGHBOURS, find_candidates
from relspacy.features.context import PairContext
from relspacy.features.syntax import DependencyPaths
from relspacy.features.templates import BAGS, TEMPLATES
from relspacy.features.thesis import EntityTypes, Ngrams
from relspacy.features.vocabulary import Vocabulary

UMASS = "[UMass Boston|u:ORG] is located in [Amherst|a:LOC]."
CONTEXT = PairContext(TEMPLATES, BAGS, {})


def features(feature_set, docs, row=0):
    """(key, name) of each feature of one candidate."""
    blocks = feature_set.extract(find_candidates(Batch(docs), 0))
    return [
        (int(block.keys[entry]), block.name(entry))
        for block in blocks
        for entry in np.flatnonzero(block.rows == row).tolist()
    ]


def names(feature_set, doc, row=0):
    return [name for _, name in features(feature_set, [doc], row)]


def test_thesis_features_are_those_of_its_example(marked):
    doc = marked(UMASS)
    assert names(EntityTypes(), doc) == ["type=ORG", "type=LOC", "types=LOC ORG"]
    assert names(Ngrams(1), doc) == ["UMass", "Boston", "is", "located", "in", "Amherst", "."]
    assert names(Ngrams(3), doc) == [
        "ORG is located",
        "is located in",
        "located in LOC",
        "in LOC .",
    ]
    assert names(Ngrams(2, stop_words=False, stem=True), doc) == ["ORG locat", "locat LOC", "LOC ."]
    assert names(Ngrams(9), doc) == []


def test_only_the_pair_is_replaced_by_its_types(marked):
    doc = marked("[Ann|a:PER] met [Bo|b:PER] and [Cy|c:PER] and [Ann|a]")
    assert names(Ngrams(7), doc) == ["PER met PER and Cy and PER"]


def test_each_name_has_one_key_and_each_key_one_name(marked):
    doc = marked("[Ann Lee|a:PER], not [Bo|b:PER], runs [Acme|c:ORG] and {its|c} {unit|d:ORG}.")
    found = {pair for row in range(8) for pair in features(CONTEXT, [doc], row)}
    assert len(found) == len({key for key, _ in found}) == len({name for _, name in found})


def test_every_member_of_a_list_sees_the_words_before_the_list(marked):
    doc = marked("[Acme|a:ORG] has offices in [Oslo|b:LOC], [Lima|c:LOC] and [Pune|d:LOC].")
    for row in range(3):
        assert "gist between='has offices in'" in names(CONTEXT, doc, row)


def test_a_negation_is_visible_between_and_before_the_pair(marked):
    between = marked("[Ann|a:PER] has never worked for [Acme|b:ORG].")
    before = marked("It is not true that [Ann|a:PER] works for [Acme|b:ORG].")
    assert "count of negations between='1'" in names(CONTEXT, between)
    assert "negations before a='not'" in names(CONTEXT, before)


def test_line_breaks_and_other_documents_change_no_feature(marked):
    alone = features(CONTEXT, [marked(UMASS)])
    wrapped = marked(UMASS.replace(" in ", "\nin  ").replace("s B", "s\nB"))
    assert features(CONTEXT, [wrapped]) == alone
    neighbour = marked("Never (ask [Bo|b:ORG], and")
    assert features(CONTEXT, [neighbour, marked(""), marked(UMASS), neighbour]) == alone


def test_a_pair_with_no_shared_sentence_gets_its_closest_mentions(marked):
    doc = marked("[Ann|a:PER] sang. {She|a} left. It rained in [Oslo|b:LOC]. [Bo|c:PER] came.")
    batch = Batch([doc, doc])
    assert len(find_candidates(batch, 0)) == 0
    found = find_candidates(batch, 1)
    assert (found.first.tolist(), found.second.tolist()) == ([1, 2, 5, 6], [2, 3, 6, 7])


def test_a_table_of_names_gives_linearly_many_candidates(marked):
    doc = marked(", ".join(f"[N{n}|e{n}:PER]" for n in range(1000)))
    assert len(find_candidates(Batch([doc]), 0)) < 1000 * MAX_NEIGHBOURS


def test_dependency_path_skips_to_the_head_of_a_list(marked):
    plain = marked("[Ann|a:PER] founded [Acme|b:ORG] and [Bolt|c:ORG]")
    with pytest.raises(RelspacyError, match="no parse"):
        names(DependencyPaths(), plain)
    deps = ["nsubj", "ROOT", "dobj", "cc", "conj"]
    doc = Doc(plain.vocab, [token.text for token in plain], heads=[1, 1, 1, 2, 2], deps=deps)
    store.write_entities(doc, store.read_entities(plain), given=True)
    for row in (0, 1):
        assert "path='nsubj↑ founded^ dobj↓' types='PER ORG'" in names(DependencyPaths(), doc, row)
    assert "path='^ conj↓' types='ORG ORG'" in names(DependencyPaths(), doc, 2)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(0, 2**64 - 2), min_size=2, unique=True), st.sampled_from([1, 1500]))
def test_vocabulary_finds_exactly_its_keys(numbers, repeats):
    known = sorted(numbers[::2])
    wanted = np.array(numbers, dtype=np.uint64).repeat(repeats)
    columns, found = Vocabulary(np.array(known, dtype=np.uint64)).columns(wanted)
    assert found[::repeats].tolist() == [number in known for number in numbers]
    assert [known[column] for column in columns[found]] == wanted[found].tolist()
