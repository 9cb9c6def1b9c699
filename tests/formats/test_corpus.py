import pytest
import spacy

from relspacy.annotation import store
from tests.formats.common import SAMPLES

NLP = spacy.blank("en")


@pytest.mark.parametrize("given_entities", [False, True])
def test_gold_reaches_the_predicted_doc_only_when_asked_and_never_as_ents(given_entities):
    config = {"@readers": "relspacy.Corpus.v1", "path": str(SAMPLES / "brat")}
    corpus = spacy.registry.resolve({"corpus": config | {"given_entities": given_entities}})[
        "corpus"
    ]
    for _ in range(2):
        (example,) = corpus(NLP)
        assert [span.label_ for span in example.reference.ents] == ["PER", "ORG", "LOC"]
        assert len(store.read_relations(example.reference)) == 2
        assert len(store.read_entities(example.predicted)) == 3 * given_entities
        assert not example.predicted.ents
        assert not store.has_relations(example.predicted)
