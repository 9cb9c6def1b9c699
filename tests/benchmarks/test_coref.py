import pytest

from benchmarks.coref import link_recall
from benchmarks.pronoun_facts import pronoun_facts
from recipes import facts


def test_muc_and_b_cubed_agree_with_a_worked_example():
    counts = link_recall([{"a", "b", "c"}, {"d", "e"}], [{"a", "b"}, {"c", "d"}])
    assert (counts["MUC"], counts["MUC total"]) == (1, 3)
    assert counts["B³"] == pytest.approx((2 + 2 + 1) / 3 + 1 / 2)
    assert counts["B³ total"] == 5


def test_a_pronouns_fact_is_judged_on_the_name_in_an_earlier_passage():
    def passage(text, start, spans):
        pairs, meta = [tuple(spans)], {"start": start}
        return facts.fact_record(
            text, "", spans, facts.RESIDENCE, pairs, exhaustive=True, meta=meta
        )

    first = passage("Ana lives in Ely.", 0, {"Q1": [(0, 3)], "Q2": [(13, 16)]})
    second = passage("She lived in Rye.", 90, {"Q1": [(0, 3)], "Q3": [(13, 16)]})
    text, (fact,) = pronoun_facts([second, first])
    assert fact.is_named
    assert [text[m.start : m.end] for m in (*fact.head, *fact.tail)] == ["Ana", "Rye"]
