from pathlib import Path

import pytest
import spacy

import relspacy

CURIE = "Marie Curie founded the Radium Institute. She lived in Paris."
CURIE_FACTS = {("Marie Curie", "role", "Radium Institute"), ("Marie Curie", "at", "Paris")}


@pytest.fixture(scope="module")
def nlp():
    return relspacy.load()


def facts(doc):
    return {(r.head.name, r.label, r.tail.name) for r in doc._.relations}


def ruler(**labels):
    nlp = spacy.blank("en")
    patterns = [{"label": label, "pattern": name} for label, name in labels.items()]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    return nlp


def test_the_thesis_s_opening_sentence(nlp):
    doc = nlp(
        "Israeli troops maintained their hold today on the Palestinian town of Beit Hanun, "
        "in the northern Gaza Strip."
    )
    assert {("Beit Hanun", "part", "Gaza Strip"), ("Israeli troops", "role", "Israel")} <= facts(
        doc
    )


@pytest.mark.parametrize(
    "text", ["Ann Lee does not work for Microsoft.", "Ann Lee criticized Microsoft.", "", " \n"]
)
def test_nothing_is_found_where_nothing_is_stated(nlp, text):
    assert facts(nlp(text)) == set()


def test_the_bundled_model_infers_nothing(nlp):
    found = facts(nlp("Leeds is a city in Yorkshire. Yorkshire is a county in England."))
    assert found == {("Leeds", "part", "Yorkshire"), ("Yorkshire", "part", "England")}


def test_the_bundled_files_stay_under_20_megabytes():
    files = (Path(relspacy.__file__).parent / "bundled").rglob("*")
    assert sum(file.stat().st_size for file in files if file.is_file()) <= 20_000_000


def test_a_language_object_finds_the_names():
    front_end = ruler(PERSON="Marie Curie", ORG="Radium Institute", GPE="Paris")
    assert facts(relspacy.load(front_end)(CURIE)) == CURIE_FACTS


def test_an_installed_pipeline_finds_the_names():
    pytest.importorskip("en_core_web_sm")
    assert facts(relspacy.load("en_core_web_sm")(CURIE)) == CURIE_FACTS


def test_a_saved_copy_opens_with_spacy_and_is_not_given_a_second_model(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    copy = relspacy.load(tmp_path)
    assert (copy.pipe_names, facts(copy(CURIE))) == (nlp.pipe_names, CURIE_FACTS)


@pytest.mark.parametrize(
    ("front_end", "cause"),
    [("no_such_pipeline", "neither"), (Path(__file__).parent, "Cannot open"), ("de", "English")],
)
def test_a_front_end_that_cannot_serve_is_named(front_end, cause):
    with pytest.raises(relspacy.RelspacyError, match=cause):
        relspacy.load(spacy.blank("de") if front_end == "de" else front_end)
