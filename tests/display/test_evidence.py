from relspacy.display.evidence import MAX_PASSAGE, passages
from relspacy.formats.markup import parse_markup


def quoted(marked, evidence=None):
    (record,) = parse_markup(f"# d\n{marked}\n> a role b")
    relation = record.relations[0]._replace(evidence=evidence(record.text) if evidence else ())
    return [record.text[s:e] for s, e in passages(record.text, relation, *record.entities)]


def test_a_corpus_without_evidence_shows_a_sentence_that_holds_both():
    marked = "[Ann|a:PERSON] slept well. Then Gov. [Ann|a] joined [Orbix|b:ORG] today. It rained."
    assert quoted(marked) == ["Then Gov. Ann joined Orbix today."]


def test_a_list_with_no_full_stop_is_not_quoted_whole_for_every_relation():
    filler = "name, " * 2000
    marked = f"{filler}[Ann|a:PERSON] of [Orbix|b:ORG], {filler}"
    (passage,) = quoted(marked, lambda text: ((0, len(text)),))
    assert "Ann of Orbix" in passage and len(passage) < MAX_PASSAGE


def test_entities_far_apart_get_a_passage_each():
    marked = f"[Ann|a:PERSON] slept. {'Nothing happened. ' * 100}[Orbix|b:ORG] closed."
    assert quoted(marked) == ["Ann slept.", "Orbix closed."]
