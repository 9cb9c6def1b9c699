import pickle

import pytest
import spacy
import srsly
from spacy.tokens import DocBin, Span
from spacy.training import Example

from relspacy.annotation import store
from relspacy.errors import RelspacyError

WORKS = "[Cy|x:PER] works for [Dyn|y:ORG]."
EXPECTED = ["Cy -[role/employee]-> Dyn"]


def examples(nlp, docs):
    return lambda: [Example(nlp.make_doc(doc.text), doc) for doc in docs]


def pipeline(**config):
    nlp = spacy.blank("en", config=config)
    nlp.add_pipe("relspacy_sentencizer")
    nlp.add_pipe("relation_classifier")
    return nlp


@pytest.mark.parametrize("text", ["", " \n ", "No names here.", "Only [Cy|x:PER]."])
def test_nothing_to_relate_gives_an_empty_result(trained, marked, text):
    assert trained(marked(text))._.relations == ()
    assert trained(text)._.relations == ()


def test_a_batch_gives_what_each_document_does_alone(trained, corpus):
    classifier, docs = trained.get_pipe("relation_classifier"), corpus(copies=2)
    assert classifier.predict(docs) == [classifier.predict([doc])[0] for doc in docs]


def test_it_survives_disk_bytes_pickle_and_two_processes(trained, found, marked, tmp_path):
    trained.to_disk(tmp_path)
    copies = spacy.load(tmp_path), pipeline().from_bytes(trained.to_bytes())
    for nlp in (*copies, pickle.loads(pickle.dumps(trained))):
        assert found(nlp, WORKS) == EXPECTED
    docs = trained.pipe([marked(WORKS), marked(WORKS)], n_process=2, batch_size=1)
    assert [[str(r) for r in doc._.relations] for doc in docs] == [EXPECTED] * 2


def test_a_threshold_is_saved_and_a_config_overrides_it(trained, found, tmp_path):
    nlp = pipeline().from_bytes(trained.to_bytes())
    nlp.get_pipe("relation_classifier").threshold = 1.0
    nlp.to_disk(tmp_path)
    assert found(spacy.load(tmp_path), WORKS) == []
    lenient = spacy.load(tmp_path, config={"components.relation_classifier.threshold": 0.5})
    assert found(lenient, WORKS) == EXPECTED
    with pytest.raises(RelspacyError, match="not 50"):
        nlp.get_pipe("relation_classifier").threshold = 50


def test_a_damaged_or_newer_model_is_named(trained, untrained):
    data = trained.get_pipe("relation_classifier").to_bytes()
    for damaged in (b"", data[:-40], data[:99] + b"\0\0\0" + data[102:], srsly.msgpack_dumps([1])):
        with pytest.raises(RelspacyError, match="damaged"):
            untrained().from_bytes(damaged)
    with pytest.raises(RelspacyError, match="Upgrade relspacy"):
        untrained().from_bytes(srsly.msgpack_dumps({"version": 99}))


def test_untrained_is_an_error(untrained, marked):
    with pytest.raises(RelspacyError, match="not trained"):
        untrained()(marked(WORKS))


def test_missing_components_are_named(trained, marked):
    classifier, doc = trained.get_pipe("relation_classifier"), trained.make_doc("Cy works for Dyn.")
    doc.ents = [Span(doc, 0, 1, "PER")]
    with pytest.raises(RelspacyError, match="relspacy_mentions"):
        classifier(doc)
    store.write_entities(doc, store.read_entities(marked(WORKS)), given=True)
    with pytest.raises(RelspacyError, match="sentence boundaries"):
        classifier(doc)


def test_an_unknown_entity_type_is_reported(trained, found):
    with pytest.warns(UserWarning, match="no relations for PERSON"):
        assert found(trained, WORKS.replace("PER", "PERSON")) == []


def test_initialize_fits_on_the_references(corpus, found):
    nlp = pipeline()
    nlp.initialize(examples(nlp, corpus()))
    nlp.update(examples(nlp, corpus(copies=1))())
    assert found(nlp, WORKS) == EXPECTED


def test_a_bare_initialize_neither_trains_on_nothing_nor_wipes_a_model(trained, found):
    with pytest.raises(RelspacyError, match="spacy assemble"):
        pipeline().initialize()
    nlp = pipeline().from_bytes(trained.to_bytes())
    nlp.initialize()
    assert found(nlp, WORKS) == EXPECTED


def test_a_docbin_without_user_data_is_caught(corpus):
    nlp = pipeline()
    stripped = list(DocBin().from_bytes(DocBin(docs=corpus()).to_bytes()).get_docs(nlp.vocab))
    with pytest.raises(RelspacyError, match="store_user_data"):
        nlp.initialize(examples(nlp, stripped))


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ({"training": {"max_epochs": -1}}, "only 100 documents"),
        ({"corpora": {"train": {"max_length": 50}}}, "max_length"),
        ({"corpora": {"train": {"gold_preproc": True}}}, "gold_preproc"),
    ],
)
def test_settings_that_lose_training_data_are_refused(corpus, config, cause):
    nlp = pipeline(**config)
    with pytest.raises(RelspacyError, match=cause):
        nlp.initialize(examples(nlp, corpus()))


def test_a_sourced_classifier_does_not_pretend_to_train(trained, corpus):
    nlp = spacy.blank("en")
    nlp.add_pipe("relation_classifier", source=pipeline().from_bytes(trained.to_bytes()))
    batch = examples(nlp, corpus(copies=1))()
    with pytest.raises(RelspacyError, match="frozen_components"):
        nlp.update(batch)
    nlp.update(batch, exclude=["relation_classifier"])
