import pickle
from itertools import chain

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from relspacy.errors import RelspacyError
from relspacy.pipeline.coref.component import CorefResolver

TWO_MEN = "[Tom Becker|a:P] met [Paul Novak|b:P]'s aide and [Paul Novak|b]. He sang."
WORDS = st.sampled_from(
    [
        *("Ana", "Ruiz", "Mrs.", "Jr.", "US", "French", "Inc.", "Party", "the", "a", "her", "It"),
        *("I", "we", "they", "company", "brother", "town", "troops", "of", "and", "is", "said"),
        *("known", "as", ",", ".", '"', "'", "'s", "(", ")", "-", "\n\n", " ", "´", "\u0301"),
    ]
)


def mention_texts(doc):
    return [[mention.text for mention in entity.mentions] for entity in doc._.entities]


def test_another_components_clusters_overrule_our_guess(english, with_names):
    doc, _ = with_names("[Tom Becker|a:P] met Dr. [Paul Novak|b:P] of [Ely|c:G]. He sang.")
    doc.spans["coref_clusters_1"] = [doc[3:8], doc[9:10]]
    assert mention_texts(english(doc)) == [["Tom Becker"], ["Paul Novak", "He"], ["Ely"]]


@pytest.mark.parametrize("phrase", ["[Ana|a:P] and [Eva|b:P]", "[Ana|a:P]'s cars"])
def test_a_cluster_of_a_longer_phrase_is_not_the_names_own(english, with_names, phrase):
    doc, _ = with_names(f"{phrase} left. They stopped.")
    doc.spans["coref_clusters_1"] = [doc[0:3], doc[5:6]]
    assert "They" not in chain(*mention_texts(english(doc)))


def test_an_adopted_cluster_is_still_named_by_its_country(english, with_names):
    doc, _ = with_names("[Norwegian|a:G] fish left [Norway|a].")
    doc.spans["coref_clusters_1"] = [doc[0:1], doc[3:4]]
    assert [entity.name for entity in english(doc)._.entities] == ["Norway"]


def test_a_high_threshold_drops_a_doubtful_pronoun(english, with_names):
    doc = english(with_names(TWO_MEN)[0])
    assert "He" in chain(*mention_texts(doc))
    doc = CorefResolver(threshold=0.999)(english.get_pipe("relspacy_mentions")(doc))
    assert "He" not in chain(*mention_texts(doc))


def test_merging_tokens_between_the_components_changes_nothing(english, with_names):
    doc, expected = with_names("[Ana Ruiz|a:P] left [Orbix Labs|b:O]. {She|a} misses {the firm|b}.")
    doc = english(doc)
    english.get_pipe("relspacy_mentions")(doc)
    spacy.pipeline.merge_entities(doc)
    assert mention_texts(english.get_pipe("relspacy_coref")(doc)) == expected


def test_the_components_survive_pickling_and_saving(english, with_names, tmp_path):
    english.to_disk(tmp_path)
    expected = mention_texts(english(with_names(TWO_MEN)[0]))
    for nlp in (pickle.loads(pickle.dumps(english)), spacy.load(tmp_path)):
        doc = Doc(nlp.vocab).from_bytes(with_names(TWO_MEN)[0].to_bytes())
        assert mention_texts(nlp(doc)) == expected


def test_coref_without_mentions_says_what_to_add():
    nlp = spacy.blank("en")
    nlp.add_pipe("relspacy_coref")
    with pytest.raises(RelspacyError, match="Add relspacy_mentions"):
        nlp("Ana left.")


def test_a_threshold_out_of_range_is_refused():
    with pytest.raises(RelspacyError, match="not 50"):
        CorefResolver(threshold=50)


@pytest.mark.parametrize("text", ["", " ", "\n\n"])
def test_blank_text_has_no_entities(english, text):
    doc = english.make_doc(text)
    doc.ents = []
    assert english(doc)._.entities == ()


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.lists(WORDS, min_size=1, max_size=3), st.sampled_from(["", "", "PER", "ORG", "GPE"])
        ),
        max_size=12,
    )
)
def test_any_text_gives_well_formed_entities_in_text_order(english, phrases):
    doc = Doc(english.vocab, words=[word for words, _ in phrases for word in words])
    names, start = [], 0
    for words, label in phrases:
        names += [Span(doc, start, start + len(words), label)] if label else []
        start += len(words)
    doc.ents = names
    entities = english(doc)._.entities
    assert [entity.id for entity in entities] == [f"e{i + 1}" for i in range(len(entities))]
    starts = [entity.mentions[0].start_char for entity in entities]
    assert starts == sorted(starts)
    mentions = [mention for entity in entities for mention in entity.mentions]
    assert all(m.text == m.text.strip() != "" and 0 < m.score <= 1 for m in mentions)
    assert len({(m.start_char, m.end_char) for m in mentions}) == len(mentions)
    assert all(any(m.kind != "pronoun" for m in entity.mentions) for entity in entities)
