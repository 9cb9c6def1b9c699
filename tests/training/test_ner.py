import pytest
import spacy

from relspacy.errors import RelspacyError
from relspacy.formats import record_to_doc
from relspacy.formats.markup import parse_markup
from relspacy.training.ner import fit_ner, map_bundled_types

JOBS = [
    "[Ana Ruiz|a:{person}] works for [Siemens|b:{firm}] in [Munich|c:{place}].",
    "[Peter Okafor|a:{person}] left [Boeing|b:{firm}] and moved to [Lagos|c:{place}].",
    "[Toyota|b:{firm}] hired [Mei Chen|a:{person}], and [she|a] lives in [Osaka|c:{place}].",
]
DRUGS = [
    "Low doses of [aspirin|a:Drug] relieve [chest pain|b:Illness] in adults.",
    "We found that [ibuprofen|a:Drug] can cause [[kidney|c:Illness] failure|b:Illness].",
    "Patients with [asthma|b:Illness] were given [salbutamol|a:Drug].",
]


def docs_of(texts, lang="en"):
    content = "".join(f"# d{i}\n{text}\n" for i, text in enumerate(texts))
    nlp = spacy.blank(lang)
    return [record_to_doc(nlp, record) for record in parse_markup(content)]


def jobs(person, firm, place):
    return [text.format(person=person, firm=firm, place=place) for text in JOBS]


def names(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


def test_one_type_of_place_takes_all_three():
    assert map_bundled_types(docs_of(jobs("PER", "ORG", "LOC"))) == {
        "PERSON": "PER",
        "ORGANIZATION": "ORG",
        **dict.fromkeys(("GPE", "LOCATION", "FACILITY"), "LOC"),
    }


def test_types_with_other_names_are_mapped_by_their_mentions():
    texts = [text.replace("[she|a]", "she") for text in jobs("Worker", "Employer", "City")]
    mapping = map_bundled_types(docs_of(texts))
    assert mapping == {"PERSON": "Worker", "ORGANIZATION": "Employer", "GPE": "City"}


@pytest.mark.parametrize(
    "texts",
    [
        DRUGS,
        [*jobs("PER", "ORG", "LOC"), DRUGS[0]],
        [*jobs("PER", "ORG", "City"), "She left [France|f:Country]."],
        ["[Ana Ruiz|a:Judge] heard Peter Okafor, Mei Chen and John Smith."],
        ["Nothing is marked."],
    ],
)
def test_no_mapping_where_the_bundled_ner_would_lose_or_invent_a_type(texts):
    assert map_bundled_types(docs_of(texts)) is None


def test_no_mapping_for_another_language():
    assert map_bundled_types(docs_of(jobs("PER", "ORG", "LOC"), "de")) is None


def test_fits_own_types_and_counts_nested_mentions(tmp_path, capsys):
    nlp = spacy.blank("en")
    fit_ner(nlp, docs_of(DRUGS))
    output = capsys.readouterr()
    assert not output.out
    assert "--ner none" in output.err
    assert "leaves out 1 " in output.err
    assert "\r" not in output.err  # A log gets no progress bar.
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)("Doses of salbutamol can cause kidney failure.")
    assert names(doc) == [("salbutamol", "Drug"), ("kidney failure", "Illness")]


def test_three_english_sentences_are_enough_for_unseen_names():
    nlp = spacy.blank("en")
    fit_ner(nlp, docs_of(jobs("Worker", "Employer", "City")))
    doc = nlp("Last year Hannah Berg joined Nokia in Helsinki.")
    assert names(doc) == [("Hannah Berg", "Worker"), ("Nokia", "Employer"), ("Helsinki", "City")]


def test_fits_a_language_without_spaces_and_repeats_itself():
    docs = docs_of(["[王明|a:人]住在[北京|b:地]。", "[李华|a:人]去了[上海|b:地]。"], "zh")
    first, second = spacy.blank("zh"), spacy.blank("zh")
    fit_ner(first, docs)
    fit_ner(second, docs)
    assert first.get_pipe("ner").model.to_bytes() == second.get_pipe("ner").model.to_bytes()
    assert names(first("李华住在北京。")) == [("李华", "人"), ("北京", "地")]


def test_the_ner_goes_before_the_components_that_read_it():
    nlp = spacy.blank("de")
    nlp.add_pipe("relspacy_sentencizer")
    nlp.add_pipe("relspacy_mentions")
    fit_ner(nlp, docs_of(["[Anna|a:PER] ging."], "de"))
    assert nlp.pipe_names == ["relspacy_sentencizer", "ner", "relspacy_mentions"]


def test_a_corpus_without_entities_is_refused():
    with pytest.raises(RelspacyError, match="no entities"):
        fit_ner(spacy.blank("en"), docs_of(["Nothing is marked."]))
