import pytest

from relspacy.annotation import store
from relspacy.annotation.records import Scope
from relspacy.errors import RelspacyError

WORKS = "[Ann{n}|a:PER] works for [Acme{n}|b:ORG]."
SUED = "[Ann{n}|a:PER] sued [Acme{n}|b:ORG]."
ROLE = "\n> a role b"
NEW = "[Cy|x:PER] works for [Dyn|y:ORG]."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (NEW, ["Cy -[role/employee]-> Dyn"]),
        ("[Dyn|y:ORG] was founded by [Cy|x:PER].", ["Cy -[role/founder]-> Dyn"]),
        ("[Dyn|y:ORG] owns [Elk|x:ORG].", ["Elk -[part]-> Dyn"]),
        ("[Dyn|y:ORG] is a unit of [Elk|x:ORG].", ["Dyn -[part]-> Elk"]),
        ("[Cy|x:PER] married [Di|y:PER].", ["Cy <-[social]-> Di"]),
        ("[Cy|x:PER] sued [Dyn|y:ORG].", []),
        ("[Cy|x:PER] sang. [Dyn|y:ORG] grew.", []),
    ],
)
def test_label_direction_and_subtype_are_learned(trained, found, text, expected):
    assert found(trained, text) == expected


@pytest.mark.parametrize("learner", ["MaxEnt", "IterativeScaling", "NaiveBayes", "BalancedWinnow"])
def test_each_learner_serves_the_default_method(untrained, corpus, found, learner):
    config = {"learner": {"@misc": f"relspacy.{learner}.v1"}, "features": {"vectors": None}}
    classifier = untrained(**config).fit(corpus([WORKS + ROLE, SUED]))
    assert found(classifier, NEW + " [Di|d:PER] sued [Elk|e:ORG].") == ["Cy -[role]-> Dyn"]


def test_a_fact_appears_once_with_only_the_sentences_that_state_it(trained, marked):
    doc = trained(marked(f"[Cy|x] sued [Dyn|y]. {NEW} Now [Cy|x] works for [Dyn|y]."))
    (relation,) = doc._.relations
    assert sorted(span.text for span in relation.evidence) == [
        "Cy works for Dyn.",
        "Now Cy works for Dyn.",
    ]


def test_doubtful_co_reference_lowers_the_score(trained, marked):
    sure, unsure = marked(NEW), marked(NEW)
    person, company = store.read_entities(unsure)
    person = person._replace(mentions=(person.mentions[0]._replace(score=0.7),))
    store.write_entities(unsure, [person, company], given=True)
    assert trained(unsure)._.relations[0].score < trained(sure)._.relations[0].score - 0.1


def test_a_pair_can_have_several_labels(untrained, corpus, found):
    classifier = untrained().fit(corpus([WORKS + ROLE + "\n> a paid b", SUED]))
    assert sorted(found(classifier, NEW)) == ["Cy -[paid]-> Dyn", "Cy -[role]-> Dyn"]


def test_symmetry_is_learned_from_both_directions_and_can_be_overridden(untrained, corpus):
    docs = corpus(["[A{n}|a:PER] wed [B{n}|b:PER].\n> a wed b\n> b wed a", WORKS + ROLE])
    assert untrained().fit(docs).symmetric_labels == ("wed",)
    assert untrained(symmetric=["role"]).fit(docs).symmetric_labels == ("role",)
    with pytest.raises(RelspacyError, match="'wedd'"):
        untrained(symmetric=["wedd"]).fit(docs)


@pytest.mark.parametrize(("copies", "is_possible"), [(5, True), (40, False)])
def test_a_handful_of_examples_rules_out_no_types(untrained, corpus, found, copies, is_possible):
    docs = corpus([WORKS + ROLE, "[A{n}|a:ORG] sued [B{n}|b:ORG]."], copies)
    classifier = untrained(threshold=0.0).fit(docs)
    assert bool(found(classifier, NEW.replace("PER", "ORG"))) == is_possible


def test_argument_types_can_be_given(untrained, corpus, found):
    docs = corpus([WORKS + ROLE, WORKS.replace("PER", "ORG") + ROLE, SUED])
    classifier = untrained(argument_types={"role": [["PER", "ORG"]]}).fit(docs)
    assert found(classifier, NEW)
    assert not found(classifier, NEW.replace("PER", "ORG"))


def test_the_window_comes_from_the_corpus(trained, untrained, corpus, marked):
    assert trained.get_pipe("relation_classifier").window == 0
    hired = "[Ann{n}|a:PER] applied. The employer is [Acme{n}|b:ORG]."
    classifier = untrained().fit(corpus([hired + ROLE, "[A|a:PER] slept. So did [B|b:ORG]."]))
    assert classifier.window == 1
    (relation,) = classifier(marked(hired.replace("{n}", "")))._.relations
    assert [span.text for span in relation.evidence] == ["Ann applied.", "The employer is Acme."]


@pytest.mark.parametrize("labels_chains", [True, False])
def test_only_a_corpus_that_labels_chains_gives_inferred_facts(
    untrained, corpus, marked, labels_chains
):
    # The two ends of a true chain and of a broken one read alike: only the premises differ.
    text = "We saw [A|a:LOC] and then , quite by chance , [C|c:LOC]. "
    text += "They say that [A|a] {} [B|b:LOC]. They say that [B|b] lies in [C|c]."
    chain, broken = text.format("lies in"), text.format("trades with")
    facts = "\n> a in b\n> b in c" + "\n> a in c" * labels_chains
    docs = corpus([chain + facts, *[broken + "\n> b in c"] * 4], copies=40)
    relations = untrained().fit(docs)(marked(chain))._.relations
    inferred = [relation for relation in relations if relation.inferred]
    assert len(relations) == 2 + labels_chains
    assert [r.premises for r in inferred] == [(("a", "in", "b"), ("b", "in", "c"))] * labels_chains
    assert all(len(relation.evidence) == 2 for relation in inferred)


def test_a_fact_and_its_inverse_are_both_kept_and_not_inferred_from_each_other(
    untrained, corpus, marked
):
    text = "[A{n}|a:LOC] lies in [B{n}|b:LOC]."
    docs = corpus([text + "\n> a in b\n> b holds a", text.replace("lies in", "beat")], copies=40)
    relations = untrained().fit(docs)(marked(text.replace("{n}", "")))._.relations
    assert sorted(map(str, relations)) == ["A -[in]-> B", "B -[holds]-> A"]
    assert not all(relation.inferred for relation in relations)


def test_an_under_labelled_corpus_does_not_teach_silence(untrained, corpus, found):
    full = corpus([WORKS + ROLE, SUED], copies=110, source="full")
    sparse = corpus([WORKS + ROLE, *[WORKS] * 11, SUED], copies=60, source="sparse")
    assert found(untrained().fit(full + sparse), NEW) == ["Cy -[role]-> Dyn"]


@pytest.mark.parametrize("scope", [Scope(labels=("other",)), Scope(pairs=())])
def test_what_was_not_judged_is_no_negative(untrained, corpus, found, scope):
    unjudged = corpus([WORKS], copies=60)
    for doc in unjudged:
        store.write_scope(doc, scope)
    assert found(untrained().fit(corpus([WORKS + ROLE, SUED]) + unjudged), NEW)


def test_a_corpus_of_other_labels_is_no_negative(untrained, corpus, found):
    family = corpus([WORKS + " [Ann{n}|a] wed [Bo|c:PER].\n> a wed c"], copies=60, source="family")
    assert found(untrained().fit(corpus([WORKS + ROLE, SUED]) + family), NEW)


def test_three_related_pairs_in_a_hundred_are_enough(untrained, corpus, found):
    assert found(untrained().fit(corpus([WORKS + ROLE, *[SUED] * 32], copies=4)), NEW)


def test_one_document_with_one_relation_trains(untrained, corpus, found):
    assert found(untrained().fit(corpus([WORKS + ROLE], copies=1)), NEW)


def test_many_labels_are_told_apart(untrained, corpus, found):
    kinds = [f"[A|a:T{k % 2}] verb{k} [B|b:ORG].\n> a label{k} b" for k in range(40)]
    classifier = untrained().fit(corpus([*kinds, SUED]))
    restored = untrained().from_bytes(classifier.to_bytes())
    assert found(restored, "[C|c:T1] verb7 [D|d:ORG].") == ["C -[label7]-> D"]


def test_the_same_seed_gives_the_same_model(untrained, corpus):
    assert untrained().fit(corpus()).to_bytes() == untrained().fit(corpus()).to_bytes()
