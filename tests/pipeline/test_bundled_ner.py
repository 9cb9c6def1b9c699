import pickle
import textwrap

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import fix_random_seed

from relspacy.pipeline.bundled_ner import BUNDLED_NER, load_ner
from relspacy.pipeline.ner_network import build_name_encoder

STORY = (
    "Chief Executive Ingrid Vollan said Fjordane Shipping Group will move to New York from "
    "Buenos Aires, and the Norwegian firm's ships will pass the Golden Gate Bridge on their way "
    "to the Pacific Ocean."
)
NAMES = [
    ("Ingrid Vollan", "PERSON"),
    ("Fjordane Shipping Group", "ORGANIZATION"),
    ("New York", "GPE"),
    ("Buenos Aires", "GPE"),
    ("Norwegian", "GPE"),
    ("Golden Gate Bridge", "FACILITY"),
    ("Pacific Ocean", "LOCATION"),
]


@pytest.fixture(scope="module")
def nlp():
    return load_ner()


def names(doc):
    return [(" ".join(ent.text.split()), ent.label_) for ent in doc.ents]


def test_finds_five_types_without_titles_articles_or_possessives(nlp):
    assert nlp.pipe_names == ["ner"]
    assert names(nlp(STORY)) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        textwrap.fill(STORY, 12),
        textwrap.fill(STORY, 30).replace("\n", "\r\n"),
        STORY.replace(" ", "  "),
        STORY.replace(" ", "\xa0"),
        STORY.replace("'", "’"),
        STORY.replace("'s", " 's").replace(",", " ,").replace(".", " ."),
    ],
)
def test_typing_habits_do_not_change_the_names(nlp, text):
    assert names(nlp(text)) == NAMES


def test_context_types_unseen_names(nlp):
    doc = nlp("Ms. Quenby Tarvash is the chairman of Olmatrix and lives in Vellmarton.")
    assert [ent.label_ for ent in doc.ents] == ["PERSON", "ORGANIZATION", "GPE"]


def test_a_dateline_is_not_one_name(nlp):
    doc = nlp("LISBON (Reuters) - Prices rose.")
    assert names(doc) == [("LISBON", "GPE"), ("Reuters", "ORGANIZATION")]


def test_documents_in_a_batch_do_not_affect_each_other(nlp):
    docs = [nlp.make_doc(text) for text in ["Jordan", "", STORY, " \n", "in Jordan", "x" * 9999]]
    model = nlp.get_pipe("ner").tok2vec.layers[0]
    for doc, together in zip(docs, model.predict(docs), strict=True):
        np.testing.assert_allclose(model.predict([doc])[0], together, atol=1e-3)


@pytest.mark.parametrize("text", ["", " ", "\n\n", "\t \n", "."])
def test_text_without_words_has_no_names(nlp, text):
    assert nlp(text).ents == ()


def test_names_set_by_an_earlier_component_are_kept():
    nlp = load_ner()
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "BAND", "pattern": "Paris"}])
    assert names(nlp("Ana Ruiz heard Paris.")) == [("Ana Ruiz", "PERSON"), ("Paris", "BAND")]


def test_survives_saving_and_pickling(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert names(pickle.loads(pickle.dumps(spacy.load(tmp_path)))(STORY)) == NAMES


def test_spacy_can_go_on_training_it():
    fix_random_seed(0)
    nlp = load_ner()
    example = Example.from_dict(nlp.make_doc("We saw Paris."), {"entities": [(7, 12, "PERSON")]})
    optimizer = nlp.resume_training()
    for _ in range(20):
        nlp.update([example], sgd=optimizer)
    assert names(nlp("We saw Paris.")) == [("Paris", "PERSON")]


def test_the_package_is_small_and_holds_no_words_of_the_corpora():
    assert sum(path.stat().st_size for path in BUNDLED_NER.rglob("*") if path.is_file()) <= 12e6
    saved = set(spacy.load(BUNDLED_NER).vocab.strings) - set(spacy.blank("en").vocab.strings)
    assert len(saved) < 20


def test_gradients_match_finite_differences(monkeypatch):
    monkeypatch.setattr("relspacy.pipeline.ner_network._hide_some", lambda words: words)
    fix_random_seed(0)
    encoder = build_name_encoder(8, 50, [1, 2, 1]).initialize()
    vocab = spacy.blank("en").vocab
    docs = [Doc(vocab, ["Aas", "met", "\n", "Odd", "Aas", "."]), Doc(vocab, ["Aas", "left"])]
    weights = [np.random.normal(size=(len(doc), 8)).astype("f") for doc in docs]

    def loss():
        return sum((Y * w).sum() for Y, w in zip(encoder.predict(docs), weights, strict=True))

    encoder.begin_update(docs)[1](weights)
    for layer in encoder.layers:
        for name in layer.param_names:
            gradient, parameter = layer.get_grad(name), layer.get_param(name)
            step = 1e-4 * gradient / np.linalg.norm(gradient)
            before = loss()
            parameter += step
            assert loss() - before == pytest.approx((step * gradient).sum(), rel=0.05), name
            parameter -= step
