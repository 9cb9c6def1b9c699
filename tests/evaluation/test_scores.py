import pickle
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.training import Example

from relspacy.annotation.records import EntityRecord, MentionRecord, RelationRecord, Scope
from relspacy.errors import RelspacyError
from relspacy.evaluation import Counts, docred_scores, plain_text_scores, score, semeval_f1
from relspacy.evaluation.confidence import calibration_error, precision_recall_curve
from relspacy.evaluation.pairs import SentencePairs
from relspacy.evaluation.significance import f1_interval, paired_test
from relspacy.formats import record_to_doc
from relspacy.formats.markup import parse_markup
from relspacy.formats.record import Record

MARKED = (
    "[Ann Lee|a:PERSON] and [Bob|b:PERSON] run [Orbix|o:ORGANIZATION]. "
    "{It|o} left [Oslo|c:GPE]. Rain fell."
)


def record(*facts, marked=MARKED, **fields):
    """Each fact is 'head label tail', with an optional score."""
    (parsed,) = parse_markup(f"# d\n{marked}")
    relations = []
    for head, label, tail, *rest in map(str.split, facts):
        name, _, subtype = label.lstrip("~").partition("/")
        value = float(rest[0]) if rest else None
        relations.append(
            RelationRecord(head, name, tail, subtype or None, value, symmetric="~" in label)
        )
    ends = [i + 1 for i, character in enumerate(parsed.text) if character == "."]
    sentences = list(zip([0, *(end + 1 for end in ends)], ends, strict=False))
    return replace(parsed, relations=relations, sentences=sentences, **fields)


def test_the_counts_of_table_8_give_table_7():
    labels = ["part", "role", "at", "near", "social", "unrelated"]
    table_8 = [
        [48, 9, 3, 1, 0, 26],
        [1, 199, 14, 0, 0, 140],
        [7, 5, 101, 5, 0, 62],
        [0, 0, 0, 0, 0, 0],
        [0, 5, 0, 0, 16, 8],
        [75, 227, 159, 15, 37, 2016],
    ]
    one_pair = {x: record(f"a {x} b", marked="[A|a:X] [B|b:X].") for x in labels}
    cells = [(p, g) for (p, g), count in np.ndenumerate(table_8) for _ in range(count)]
    confusion = score(
        [one_pair[labels[g]] for _, g in cells], [one_pair[labels[p]] for p, _ in cells]
    ).confusion
    found = [[getattr(confusion.per_label[x], m) for x in labels] for m in ("precision", "recall")]
    found.append([confusion.per_label[x].f1 for x in labels])
    table_7 = [
        [55.17, 56.21, 56.11, 0, 55.17, 79.72],
        [36.64, 44.72, 36.46, 0, 30.19, 89.52],
        [44.04, 49.81, 44.2, 0, 39.02, 84.33],
    ]
    assert np.array(found) * 100 == pytest.approx(np.array(table_7), abs=0.006)
    assert round(confusion.accuracy * 100, 2) == 74.87
    assert confusion.micro == (364, 650, 927)
    assert round(confusion.baselines()["majority"].accuracy * 100, 2) == 70.84


def test_baselines_guess_by_the_training_frequencies():
    confusion = score([record("a role o")], [record()]).confusion
    training = score([record("a role o", "b role o", "a role b")], [record()]).confusion
    baselines = confusion.baselines(training.distribution)
    assert baselines["majority"].accuracy == 1 / 4
    assert baselines["proportional random"].accuracy == 3 / 4 * 1 / 4 + 1 / 4 * 3 / 4
    assert baselines["proportional random"].micro.recall == 3 / 4


def test_a_reversed_fact_is_wrong_but_its_pair_is_right():
    evaluation = score([record("a role o", "b role o")], [record("o role a", "b role o")])
    assert evaluation.micro == (1, 2, 2)
    assert evaluation.confusion.micro == (2, 2, 2)
    assert evaluation.direction_accuracy == 0.5
    assert [m.cause for m in evaluation.mistakes] == ["reversed", "reversed"]


@pytest.mark.parametrize(
    ("gold", "predicted", "listed"),
    [("a ~social b", "b social a", ()), ("a social b", "b ~social a", ()),
     ("a social b", "b social a", ["social"])],
)  # fmt: skip
def test_symmetric_labels_have_no_direction(gold, predicted, listed):
    evaluation = score([record(gold)], [record(predicted)], symmetric_labels=listed)
    assert evaluation.micro == (1, 1, 1)
    assert evaluation.direction_accuracy is None


def test_a_fact_stated_twice_counts_once():
    gold = record("a role/leader o", "a role/founder o", "a ~social b", "b ~social a")
    evaluation = score([gold], [record("a role/founder o 0.9", "a role/member o 0.4")])
    assert evaluation.micro == (1, 1, 2)
    assert evaluation.subtype_accuracy == 1


def test_gold_across_sentences_is_a_miss_and_is_counted_beside_the_pairs():
    evaluation = score([record("a role o", "a at c")], [record("a role o")])
    assert evaluation.micro == (1, 1, 2)
    assert (evaluation.confusion.micro, evaluation.unreachable) == ((1, 1, 1), 1)
    assert evaluation.confusion.matrix.sum() == 4
    (mistake,) = evaluation.mistakes
    assert mistake[:6] == ("d", "missed", "across sentences", "Ann Lee", "at", "Oslo")
    assert mistake.sentence == "Ann Lee and Bob run Orbix. … It left Oslo."


def test_a_pair_takes_its_first_gold_label_and_its_best_predicted_one():
    evaluation = score([record("a at o", "a role o")], [record("a at o 0.6", "o role a 0.7")])
    assert evaluation.confusion.per_label["at"] == (0, 0, 1)
    assert evaluation.confusion.per_label["role"] == (0, 1, 0)


@pytest.mark.parametrize(
    ("scope", "predicted", "pairs"),
    [(Scope(), 3, 4), (Scope(labels=("role",)), 2, 4), (Scope(pairs=(("o", "a"),)), 1, 1)],
)
def test_predictions_outside_the_scope_are_not_judged(scope, predicted, pairs):
    guess = record("a role o", "b role o", "o at c")
    evaluation = score([record("a role o", scope=scope)], [guess])
    assert evaluation.micro == (1, predicted, 1)
    assert evaluation.confusion.matrix.sum() == pairs


def test_unannotated_documents_are_left_out_and_empty_ones_are_not():
    gold = [replace(record(), relations=None), record()]
    evaluation = score(gold, [record("a role o")] * 2)
    assert (evaluation.micro, evaluation.unannotated) == ((0, 1, 0), 1)
    with pytest.raises(RelspacyError, match="nothing to score"):
        score(gold[:1], [record()])


def test_documents_that_do_not_correspond_are_refused():
    with pytest.raises(RelspacyError, match="1 gold documents and 0"):
        score([record()], [])
    with pytest.raises(RelspacyError, match="differ in the document 'd'"):
        score([record()], [Record("Other text")])


def test_nothing_to_find_and_nothing_found_scores_zero():
    empty = Record("", entities=[], relations=[])
    scores = score([empty], [empty]).to_json()
    assert scores["micro"]["f"] == scores["pairs"]["accuracy"] == 0
    assert scores["micro_f_interval"] == [0, 0]


GUESSED = "Ann [Lee|o:X] and Bob run [Orbix|a:X]. It left [Oslo|e:X]. [Rain|c:X] fell."


def test_predicted_entities_match_by_place_and_never_by_id():
    gold = record("a role o", "b role o", "o at c")
    evaluation = score([gold], [record("o role a", "a at c", marked=GUESSED)])
    assert (evaluation.setting, evaluation.micro) == ("predicted", (1, 2, 3))
    assert evaluation.entity_recall == 3 / 4
    causes = [m.cause for m in evaluation.mistakes]
    assert causes == ["entity not in gold", "entity not found", "same sentence"]


def test_a_nested_name_matches_the_tighter_gold_mention():
    gold = record("u at c", marked="[University of [Leeds|c:GPE]|u:ORG].")
    gold = replace(gold, entities=gold.entities[::-1])
    guess = record("x at y", marked="[University|x:ORG] of [Leeds|y:GPE].")
    assert score([gold], [guess]).micro == (1, 1, 1)


def test_plain_text_precision_passes_over_unmatched_entities():
    gold = record("a role o", "b role o", "a at c")
    guess = record("a role o", "o at e", "a at e", "a at c", marked=GUESSED)
    assert plain_text_scores([gold], [guess])[:2] == (2 / 3, 1 / 2)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.sets(st.integers(0, 5), min_size=1), max_size=8))
def test_pairs_are_counted_as_if_listed(places):
    entities = [
        EntityRecord(str(i), "X", tuple(MentionRecord(s, s + 1) for s in sentences))
        for i, sentences in enumerate(places)
    ]
    document = Record("abcdef", entities=entities, sentences=[(i, i + 1) for i in range(6)])
    assert len(SentencePairs(document)) == sum(bool(a & b) for a, b in combinations(places, 2))


def test_ign_f1_drops_known_facts_from_precision_only():
    gold = record("a P1 o", "b P1 o", "a P2 b", "b P2 a", "o P3 c")
    guess = record("a P1 o", "a ~P2 b", "c P3 o")
    training = record("x P1 y", marked="[Ann Lee|x:X] left [Orbix|y:X].")
    counts, ign_f1 = docred_scores([gold], [guess], [training])
    assert counts == (3, 4, 5)
    assert ign_f1 == pytest.approx(2 / (3 / 2 + 5 / 3))


def test_semeval_takes_one_directed_answer_a_sentence():
    gold = [record("a cause b"), record("a cause b"), record("b part a"), record()]
    guess = [record("a part b 0.3", "a cause b 0.6"), record("b cause a 0.9")]
    guess += [record("b part a 0.9"), record("a part b 0.9")]
    assert semeval_f1(gold, guess) == pytest.approx((1 / 2 + 2 / 3) / 2)


def test_calibration_error_weighs_each_bin_by_its_size():
    outcomes = [(0.95, True), (1.0, False), (0.9, True), (0.25, True)]
    assert calibration_error(outcomes) == pytest.approx((0.85 + 0.75) / 4)


def test_a_curve_never_splits_tied_scores():
    outcomes = [(0.5, True), (0.9, True), (0.5, False)]
    assert precision_recall_curve(outcomes, 4) == [(0.9, 1, 1 / 4), (0.5, 2 / 3, 2 / 4)]


def test_the_bootstrap_resamples_documents_and_not_facts():
    low, high = f1_interval([Counts(50, 50, 50), Counts(0, 50, 50)] * 50)
    assert (low, high) == pytest.approx((0.5 - 1.96 * 0.05, 0.5 + 1.96 * 0.05), abs=0.015)


def test_the_paired_test_agrees_with_the_exact_sign_test():
    good, bad = Counts(1, 1, 1), Counts(0, 1, 1)
    difference = paired_test([good] * 10, [good] * 6 + [bad] * 4)
    assert difference.f1 == pytest.approx(0.4)
    assert difference.p_value == pytest.approx(2 / 2**4, abs=0.02)
    assert paired_test([good, bad], [good, bad]) == (0, 0, 0, 1)


def test_an_undirected_model_gets_no_advantage_in_a_paired_test():
    gold = [record("a role o")] * 8
    directed, undirected = (score(gold, [record(f)] * 8) for f in ("o role a", "o ~role a"))
    assert directed.compared_with(undirected).f1 == 0


def test_the_registered_scorer_names_its_setting_and_pickles():
    nlp = spacy.blank("en")
    scorer = pickle.loads(pickle.dumps(spacy.registry.scorers.get("relspacy.RelationScorer.v1")()))
    reference = record_to_doc(nlp, record("a role o", "o at c"))
    scores = scorer([Example(record_to_doc(nlp, record("a role o")), reference)], other=1)
    assert (scores["rel_micro_p"], scores["rel_micro_r"]) == (1, 0.5)
    assert scores["rel_per_label"]["at"]["f"] == 0
    assert scores["rel_entities"] == "given"
    assert scorer([Example(nlp(reference.text), reference)])["rel_entities"] == "predicted"
    with pytest.warns(UserWarning, match="store_user_data"):
        assert scorer([Example(nlp("A"), nlp("A"))])["rel_micro_f"] is None
