from dataclasses import replace

import pytest

from relspacy.annotation.records import RelationRecord
from relspacy.display.verdicts import judge_all
from relspacy.evaluation import Counts, score
from relspacy.formats.markup import parse_markup

TEXT = "[Ann|{}:P] joined [Orbix|{}:O]. [Orbix|{}:O] left [Oslo|{}:G]. [Ann|{}:P] sued [it|{}:O]."
SENTENCES = FIRST, SECOND, THIRD = [(0, 17), (18, 34), (35, 47)]


def record(ids, *facts):
    """Each fact is 'head label tail', and then its evidence."""
    (parsed,) = parse_markup(f"# d\n{TEXT.format(*ids)}")
    relations = [RelationRecord(*f.split(), evidence=tuple(cited)) for f, *cited in facts]
    return replace(parsed, relations=relations, sentences=SENTENCES)


GOLD = record("abcdef", ["a role b"], ["c at d"], ["e foe f"])


def test_joining_repeated_names_is_no_error_where_the_corpus_joins_none():
    found = record("xyyzxy", ["x role y", FIRST], ["y at z", SECOND], ["x foe y", THIRD])
    evaluation = score([GOLD], [found])
    assert (evaluation.micro, evaluation.entity_recall) == (Counts(3, 3, 3), 1)
    assert evaluation.mistakes == [] and evaluation.confusion.accuracy == 1
    (judged,) = judge_all([found], [GOLD])
    assert (judged.verdicts, judged.unfound) == (["correct"] * 3, set())


def test_a_span_outside_the_evidence_earns_nothing():
    evaluation = score([GOLD], [record("xyyzxy", ["x foe y", FIRST])])
    assert evaluation.micro == Counts(0, 1, 3)


@pytest.mark.parametrize(("symmetric", "causes"), [((), ["reversed"]), (["foe"], [])])
def test_a_relation_is_judged_in_the_sentence_that_it_cites(symmetric, causes):
    found = record("xyyzxy", ["y foe x", THIRD])
    mistakes = score([GOLD], [found], symmetric_labels=symmetric).mistakes
    assert [mistake.cause for mistake in mistakes if mistake.kind == "spurious"] == causes


def test_a_corpus_with_coreference_still_counts_a_wrong_join():
    linked = record("abbcab")
    found = record("xyyzxy", ["y at z", SECOND])
    assert score([GOLD, linked], [found, linked]).micro == Counts(0, 1, 3)
