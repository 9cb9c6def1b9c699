from pathlib import Path

import pytest

from recipes import facts, freda, knowledgenet

CORPORA = Path(__file__).parents[3] / "shared" / "corpora"
needs_corpora = pytest.mark.skipif(not CORPORA.is_dir(), reason="the public corpora are absent")
TEXT = "She runs Orbix from the town."
SPANS = {"a": [(0, 3)], "b": [(9, 14)], "c": [(20, 28)]}


def test_a_negative_denies_only_the_subtype_that_was_judged():
    record = facts.fact_record(TEXT, "1", SPANS, facts.FOUNDER, [], exhaustive=True)
    assert record.relations == []
    assert record.scope[:2] == (("role/founder",), None)


def test_a_relation_narrower_than_its_subtype_denies_nothing():
    record = facts.fact_record(
        TEXT, "1", SPANS, facts.CHIEF_EXECUTIVE, [("a", "b")], exhaustive=True
    )
    assert record.scope.pairs == (("a", "b"),)
    assert [(e.label, e.mentions[0].kind) for e in record.entities] == [
        ("PERSON", "pronoun"),
        ("ORGANIZATION", "name"),
        ("UNKNOWN", "nominal"),
    ]


@needs_corpora
def test_no_held_out_passage_is_offered_for_training():
    held_out = knowledgenet.read(CORPORA, held_out=True)
    assert all(knowledgenet.is_held_out(record.meta["document"]) for record in held_out)
    training = knowledgenet.read(CORPORA) + freda.read(CORPORA)
    assert len(held_out) > 1000
    assert {record.text for record in held_out}.isdisjoint(record.text for record in training)


@needs_corpora
@pytest.mark.parametrize("reader", [knowledgenet, freda])
def test_the_person_heads_every_kind_of_role(reader):
    personal = {"he", "his", "she", "her"}
    counts = {}
    for record in reader.read(CORPORA):
        words = {
            e.id: {record.text[m.start : m.end].lower() for m in e.mentions}
            for e in record.entities
        }
        for relation in (r for r in record.relations if r.label == "role"):
            lead = bool(words[relation.head] & personal) - bool(words[relation.tail] & personal)
            counts[relation.subtype] = counts.get(relation.subtype, 0) + lead
    assert len(counts) == 6
    assert min(counts.values()) > 10
