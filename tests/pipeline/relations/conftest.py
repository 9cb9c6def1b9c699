import pytest
import spacy

from relspacy.annotation import store

SENTENCES = [
    "[Ann{n}|a:PER] works for [Acme{n}|b:ORG].\n> a role/employee b",
    "[Acme{n}|b:ORG] was founded by [Ann{n}|a:PER].\n> a role/founder b",
    "[Ann{n}|a:PER] sued [Acme{n}|b:ORG].",
    "[Ann{n}|a:PER] married [Bo{n}|b:PER].\n> a ~social b",
    "[Ann{n}|a:PER] met [Bo{n}|b:PER].",
    "[Acme{n}|a:ORG] owns [Bolt{n}|b:ORG].\n> b part a",
    "[Acme{n}|a:ORG] is a unit of [Bolt{n}|b:ORG].\n> a part b",
    "[Acme{n}|a:ORG] competes with [Bolt{n}|b:ORG].",
]


@pytest.fixture(scope="session")
def corpus(marked):
    def make(sentences=SENTENCES, copies=8, source=""):
        docs = [marked(text.replace("{n}", str(n))) for n in range(copies) for text in sentences]
        for doc in docs:
            store.write_source(doc, source)
        return docs

    return make


@pytest.fixture(scope="session")
def untrained():
    nlp = spacy.blank("en")

    def make(**config):
        return nlp.create_pipe("relation_classifier", config=config)

    return make


@pytest.fixture(scope="session")
def trained(corpus):
    nlp = spacy.blank("en")
    nlp.add_pipe("relspacy_sentencizer")
    nlp.add_pipe("relation_classifier").fit(corpus())
    return nlp


@pytest.fixture(scope="session")
def found(marked):
    return lambda classifier, text: [str(r) for r in classifier(marked(text))._.relations]
