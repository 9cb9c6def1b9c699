import pytest
import spacy

from relspacy.formats.markup import parse_markup

TYPES = {":P]": ":PERSON]", ":O]": ":ORGANIZATION]", ":G]": ":GPE]", ":P}": ":PERSON}"}


@pytest.fixture(scope="session")
def english():
    nlp = spacy.blank("en")
    for name in ("relspacy_sentencizer", "relspacy_mentions", "relspacy_coref"):
        nlp.add_pipe(name)
    return nlp


@pytest.fixture(scope="session")
def with_names(english):
    """From a text in the corpus's markup: a Doc that has only its names, and its clusters."""

    def build(marked):
        for short, label in TYPES.items():
            marked = marked.replace(short, label)
        (record,) = parse_markup(f"# test\n{marked}")
        doc = english.make_doc(record.text)
        doc.ents = [
            doc.char_span(m.start, m.end, entity.label, alignment_mode="expand")
            for entity in record.entities
            for m in entity.mentions
            if m.kind == "name"
        ]
        return doc, [[record.text[m.start : m.end] for m in e.mentions] for e in record.entities]

    return build


@pytest.fixture(scope="session")
def resolve(english, with_names):
    return lambda marked: english(with_names(marked)[0])._.entities


@pytest.fixture(scope="session")
def check(english, with_names):
    """Asserts that the components find exactly the marked entities."""

    def run(marked):
        doc, expected = with_names(marked)
        assert [[m.text for m in e.mentions] for e in english(doc)._.entities] == expected

    return run
