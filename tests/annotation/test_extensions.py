import pickle

import pytest
import spacy
from spacy.pipeline import merge_entities
from spacy.tokens import Doc, DocBin, Span

from relspacy.annotation import store
from relspacy.annotation.views import Entity, Relation
from relspacy.errors import RelspacyError


@pytest.fixture
def doc():
    doc = spacy.blank("en")("The Bank of New York hired Ada King. She left.")
    bank = Entity.from_spans("ORGANIZATION", [doc[1:5]])
    city = Entity.from_spans("GPE", [doc[3:5]])
    ada = Entity.from_spans("PERSON", [doc[6:8], doc[9:10]])
    doc._.entities = [bank, city, ada]
    doc._.relations = [Relation(ada, "role", bank, "employee", 0.5, (doc[0:9],))]
    return doc


def through_doc_bin(doc):
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(stored).get_docs(doc.vocab))


def through_merge(doc):
    doc.ents = [Span(doc, 1, 5, "ORG"), Span(doc, 6, 8, "PERSON")]
    return Doc(doc.vocab).from_bytes(merge_entities(doc).to_bytes())


@pytest.mark.parametrize(
    "trip",
    [
        through_doc_bin,
        through_merge,
        Doc.copy,
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: Doc(doc.vocab).from_json(doc.to_json(underscore=["relspacy"])),
    ],
)
def test_annotations_survive(doc, trip):
    after = trip(doc)
    assert [[m.text for m in entity.mentions] for entity in after._.entities] == [
        ["Bank of New York"],
        ["New York"],
        ["Ada King", "She"],
    ]
    (relation,) = after._.relations
    assert str(relation) == "Ada King -[role/employee]-> Bank of New York"
    assert relation.evidence[0].text == "The Bank of New York hired Ada King."


def test_removing_an_entity_removes_its_relations(doc):
    doc._.entities = doc._.entities[:2]
    assert doc._.relations == ()


def test_a_relation_needs_entities_of_the_doc(doc):
    stranger = Entity.from_spans("PERSON", [doc[0:1]])
    with pytest.raises(RelspacyError, match="Set the entities first"):
        doc._.relations = [Relation(stranger, "role", doc._.entities[0])]


def test_annotations_of_a_newer_format_are_refused(doc):
    doc._.relspacy = doc._.relspacy | {"version": store.FORMAT_VERSION + 1}
    with pytest.raises(RelspacyError, match="Upgrade relspacy"):
        store.read_entities(doc)
