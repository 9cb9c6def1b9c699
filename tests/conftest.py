import pytest
import spacy

from relspacy.formats import record_to_doc
from relspacy.formats.markup import parse_markup


@pytest.fixture(scope="session")
def marked():
    """Makes a Doc, with sentences, from the notation of corpus/README.md."""
    nlp = spacy.blank("en")
    nlp.add_pipe("relspacy_sentencizer")

    def make(text):
        (record,) = parse_markup(f"# test\n{text}")
        return nlp(record_to_doc(nlp, record))

    return make
