import warnings

import pytest
import spacy

from relspacy.annotation.views import Entity
from relspacy.errors import RelspacyError


def find(text, names, lang="en", **config):
    """The mentions in a text whose recogniser found these names, as (text, label, kind)."""
    nlp = spacy.blank(lang)
    doc = nlp.make_doc(text)
    spans = [
        doc.char_span(text.index(n), text.index(n) + len(n), label) for n, label in names.items()
    ]
    if config.get("spans_key"):
        doc.spans[config["spans_key"]] = spans
    else:
        doc.ents = spans
    doc = nlp.add_pipe("relspacy_mentions", config=config)(doc)
    return [(e.mentions[0].text, e.label, e.mentions[0].kind) for e in doc._.entities]


def texts_of(kind, text, names):
    return [found for found, _, found_kind in find(text, names) if found_kind == kind]


@pytest.mark.parametrize(
    ("span", "label", "name"),
    [
        ("Sen. Ana Ruiz's", "PERSON", "Ana Ruiz"),
        ("Lt. Col. Ana Ruiz", "PERSON", "Ana Ruiz"),
        ("Prime Minister Aas", "PER", "Aas"),
        ("the United Nations", "ORG", "United Nations"),
        ("General Motors’", "ORG", "General Motors"),
        ("McDonald's", "ORG", "McDonald's"),
        ("The Hague", "GPE", "The Hague"),
        ("King", "PERSON", "King"),
        ("Oslo,", "GPE", "Oslo"),
    ],
)
def test_names_lose_titles_articles_and_possessives_only(span, label, name):
    assert texts_of("name", f"About {span} again", {span: label}) == [name]


def test_other_label_sets_map_to_the_five_types_and_non_entities_go_silently():
    names = {"Ana": "PER", "Orbix": "ORG", "Alps": "LOC", "Heathrow": "FAC", "May": "DATE"}
    names |= {"Buddhist": "NORP", "Kenyan": "NORP"}
    with warnings.catch_warnings(action="error"):
        found = find("Ana , Orbix , Alps , Heathrow , May , Buddhist , Kenyan", names)
    labels = [label for _, label, _ in found]
    assert labels == ["PERSON", "ORGANIZATION", "LOCATION", "FACILITY", "GPE"]


def test_unknown_labels_give_one_warning_however_many_documents():
    nlp = spacy.blank("en")
    patterns = [{"label": "DRUG", "pattern": "aspirin"}, {"label": "GENE", "pattern": "TP53"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("relspacy_mentions")
    with pytest.warns(UserWarning, match="'DRUG', 'GENE'.*label_map") as caught:
        docs = list(nlp.pipe(["aspirin and TP53"] * 3))
    assert len(caught) == 1
    assert docs[0]._.entities == ()


def test_nominals_and_pronouns_take_the_labels_of_the_pipeline():
    label_map = {"PERSON": "PER", "GPE": "LOC", "LOCATION": "LOC", "ORGANIZATION": None}
    found = find(
        "She left the city and the Dutch firm Orbix.",
        {"Orbix": "ORGANIZATION"},
        label_map=label_map,
    )
    assert found == [
        ("She", "PER", "pronoun"),
        ("the city", "LOC", "nominal"),
        ("Dutch", "LOC", "name"),
    ]


def test_a_schema_with_no_people_or_places_gets_only_its_names():
    text = "The French doctor said she gave the pill. It worked."
    found = find(text, {"the pill": "Chemical"}, label_map={"Chemical": "Chemical"})
    assert found == [("the pill", "Chemical", "name")]


def test_english_words_are_not_sought_in_another_language():
    assert find("Die Bank sah her zu Anna", {"Anna": "PER"}, "de") == [("Anna", "PERSON", "name")]


def test_a_span_group_may_nest_its_names():
    names = {"University of Leeds": "ORG", "Leeds": "GPE"}
    assert len(find("at the University of Leeds", names, spans_key="sc")) == 2


def test_a_missing_span_group_is_an_error_and_not_an_empty_result():
    nlp = spacy.blank("en")
    nlp.add_pipe("relspacy_mentions", config={"spans_key": "sc"})
    with pytest.raises(RelspacyError, match="spans_key"):
        nlp("Ana left.")


def test_a_pipeline_that_finds_no_names_is_refused_but_a_ruler_with_no_match_is_not():
    nlp = spacy.blank("en")
    nlp.add_pipe("relspacy_mentions")
    with pytest.raises(RelspacyError, match="--ner"):
        nlp("Ana left.")
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "ORG", "pattern": "Orbix"}])
    assert nlp("Ana left.")._.entities == ()


def test_nominals_and_pronouns_can_be_switched_off():
    assert find("She left the firm.", {}, nominals=False, pronouns=False) == []


@pytest.mark.parametrize(
    ("text", "nationalities"),
    [
        ("South Korean and Israeli troops met two Danes.", ["South Korean", "Israeli", "Danes"]),
        ("She speaks French and writes in German.", []),
        ("Shares in German banks fell.", ["German"]),
        ("Latin American leaders polish silver.", []),
    ],
)
def test_nationalities_are_found_but_not_languages(text, nationalities):
    assert texts_of("name", text, {}) == nationalities


def test_a_surname_or_acronym_that_the_recogniser_missed_is_a_name():
    text = "Ana Ruiz left the World Health Organization. Ruiz won the Ruiz Prize at WHO."
    names = {"Ana Ruiz": "PERSON", "World Health Organization": "ORG"}
    assert texts_of("name", text, names)[2:] == ["Ruiz", "WHO"]


@pytest.mark.parametrize(
    ("text", "nominals"),
    [
        ("The steel company grew.", ["The steel company"]),
        ("The\nsteel company grew.", ["The\nsteel company"]),
        ("The Kenyan runner won.", ["runner"]),
        ("Israeli troops met a spokesman for Orbix.", ["troops", "a spokesman"]),
        ("Her son-in-law sold the start-up.", ["son-in-law", "the start-up"]),
        ("The company spokesman left.", ["The company spokesman"]),
        ("The toymaker grew.", ["The toymaker"]),
        ("Ana Ruiz was a chemist and a member of Orbix.", []),
        ("Orbix founder Ana Ruiz served as mayor.", []),
        ("Ana Ruiz coaches the team.", ["the team"]),
        ("Farmers fear drought, and every city suffers.", []),
    ],
)
def test_nominals_span_determiner_to_head_and_skip_titles_and_predicates(text, nominals):
    names = {n: label for n, label in (("Ana Ruiz", "PERSON"), ("Orbix", "ORG")) if n in text}
    assert texts_of("nominal", text, names) == nominals


def test_words_spelled_like_pronouns_are_not_pronouns():
    assert texts_of("pronoun", "It seems the US sold IT after World War I, he said.", {}) == ["he"]


def test_given_entities_are_left_alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("relspacy_mentions")
    nlp.add_pipe("relspacy_coref")
    doc = nlp.make_doc("Ana said she left.")
    doc._.entities = given = (Entity.from_spans("X", [doc[0:1]]),)
    assert nlp(doc)._.entities == given
