import math

import pytest

import relspacy


def test_the_parts_add_up_to_the_score(trained, marked):
    doc = trained(marked("[Dyn|y:ORG] owns [Elk Ltd|x:ORG]."))
    found = relspacy.explain(trained, doc, "dyn", "Elk")
    assert (found.head, found.label, found.tail, found.found) == ("Elk Ltd", "part", "Dyn", True)
    assert found.score == pytest.approx(doc._.relations[0].score, abs=1e-4)
    log_odds = sum(amount for _, amount in found.signals)
    assert 1 / (1 + math.exp(-log_odds)) == pytest.approx(found.score)
    assert found.bias + sum(amount for _, amount in found.features) > 1
    assert any("'owns'" in name for name, _ in found.features[:5])


def test_a_pair_that_was_not_found_shows_what_spoke_against(trained, marked):
    doc = trained(marked("It rained. [Cy|x:PER] sued [Dyn|y:ORG]."))
    found = relspacy.explain(trained, doc, *doc._.entities, label="role")
    assert (found.found, found.sentence) == (False, "Cy sued Dyn.")
    assert "'sued'" in str(found).partition("Against")[2]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (("Cy Lee", "Zed"), "No entity matches 'Zed'"),
        (("Lee", "Dyn"), "Several entities match 'Lee'"),
        (("Cy Lee", "x"), "one entity"),
        (("Cy Lee", "Dyn"), "share a sentence"),
        (("Cy", "Di", "boss"), "no label 'boss'"),
    ],
)
def test_what_cannot_be_explained_is_named(trained, marked, names, cause):
    doc = trained(marked("[Cy Lee|x:PER] met [Di Lee|z:PER]. [Dyn|y:ORG] grew."))
    with pytest.raises(relspacy.RelspacyError, match=cause):
        relspacy.explain(trained, doc, *names)


def test_strongest_features_are_the_label_s_own(trained):
    strongest = trained.get_pipe("relation_classifier").strongest_features(15)
    assert any("marri" in name for name, _ in strongest["social"])
    assert not any("marri" in name for name, _ in strongest["role"])
