import pytest
import spacy
from hypothesis import given, settings

from relspacy.annotation import store
from relspacy.annotation.records import EntityRecord, MentionRecord
from relspacy.errors import RelspacyError
from relspacy.formats import Record, doc_to_record, record_to_doc
from tests.formats.strategies import records, seeded

NLP = spacy.blank("en")


def entity(start, end):
    return EntityRecord(f"e{start}", "X", (MentionRecord(start, end),))


@settings(seeded, max_examples=100)
@given(records())
def test_text_is_kept_and_each_mention_is_whole_tokens_of_one_sentence(record):
    doc = record_to_doc(NLP, record)
    assert doc.text == record.text
    for mention in (mention for found in record.entities for mention in found.mentions):
        span = doc.char_span(mention.start, mention.end)
        assert span.text == record.text[mention.start : mention.end]
        assert not any(token.is_sent_start for token in span[1:])
    back = doc_to_record(doc)
    assert (back.entities, back.relations, back.scope) == (
        record.entities,
        record.relations,
        record.scope,
    )


def test_a_mention_splits_its_token_and_the_others_keep_their_norms():
    doc = record_to_doc(NLP, Record("Don't pro-Oslovians", entities=[entity(10, 14)]))
    assert [token.norm_ for token in doc] == ["do", "not", "pro", "-", "oslo", "vians"]
    assert store.has_given_entities(doc)


def test_given_tokens_and_sentences_are_kept():
    record = Record("a.b  c d", tokens=[(0, 3), (5, 6), (7, 8)], sentences=[(0, 3), (5, 8)])
    assert doc_to_record(record_to_doc(NLP, record)) == record


def test_sentences_stay_unset_unless_given():
    doc = record_to_doc(NLP, Record("One. Two."))
    assert not doc.has_annotation("SENT_START")
    assert doc_to_record(doc, tokens=False) == Record("One. Two.")


@pytest.mark.parametrize("text", ["", " ", "\n\n"])
def test_a_text_without_words_is_no_error(text):
    assert doc_to_record(record_to_doc(NLP, Record(text, entities=[]))).text == text


def test_a_text_beyond_spacys_limit_is_named():
    with pytest.raises(RelspacyError, match="'big' has 1,000,001 characters"):
        record_to_doc(NLP, Record("a" * 1_000_001, "big"))
