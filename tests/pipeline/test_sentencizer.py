import pickle
import textwrap

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from relspacy.annotation.views import Entity


def splitter(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("relspacy_sentencizer", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return splitter()


def marked(nlp, expected):
    """The text, split anew, with a bar before each sentence after the first."""
    return "|".join(s.text_with_ws for s in nlp(expected.replace("|", "")).sents)


@pytest.mark.parametrize(
    "expected",
    [
        "Sen. Ana Ruiz met Lt. Col. Odd Aas. |They left.",
        "Brig.-Gen. Aas met Lt-Col. Ruiz and ex-Gov. Lee.",
        "GOV. ANA RUIZ MET MR. AAS. |THEY LEFT.",
        "Aas left Orbix Corp. |Ana Ruiz joined Kobe Co. Ltd. Tuesday in Co. Cork.",
        "Aas lives in Washington, D.C. |Ruiz met Calif. Attorney General Lee.",
        "Aas is in Rome\n|Ruiz is in Paris",
        "She took a B.Sc. at Leeds, an M.Phil. Oxon and her Hons. in law.",
        "George H. W. Bush won. |So did plan B. |It worked.",
        "She joined the U.S. Navy. |He left the U.S. |Then he came back.",
        "Orbix Inc. Chief Executive Aas quit Orbix Inc. |She is 50.",
        "He lives at No. 10 now. |She said no. |Aas left.",
        "It opened on Jan. 5 in St. Louis, Mo., at 9 a.m. Tuesday.",
        "Is it? |Yes! |20 people came.",
        'He said, "We won." |"Why?" Aas asked. |(Nobody knew.) |She left.',
        "He said “no.” |Aas left.",
        "It fell.[1] |It rose. [2] [3] |Aas left.",
        "Yahoo! Japan grew. |eBay did not.",
        "Well... I think so... |The rest is rumour.",
        "1. Buy milk |2. Sell eggs",
        "aas left. |she took approx. five days.",
        "Aas left.|The rest stayed.",
        'He said " We won . " |Then Lt . Aas left . |" Why not , " she said .',
        "A heading\n\n|the body",
        "A heading\r\n\r\n|The body.\r\n|More.",
        "Ferries sold\n|Fjellvik Lines will sell two of its oldest ferries to a Danish rival.",
        "They were\n|- Aas\n|- Ruiz",
        "\n\n  Aas left.  |Ruiz stayed.\n\n",
    ],
)
def test_splits_where_a_reader_would(nlp, expected):
    assert marked(nlp, expected) == expected


@pytest.mark.parametrize("width", [20, 40, 55, 72])
def test_wrapped_lines_are_not_sentences(nlp, width):
    text = "Chief Executive Ingrid Aas told Fjellvik Lines Group staff in North Bergen on Monday. "
    assert len(list(nlp(textwrap.fill(text * 5, width)).sents)) == 5


def test_bare_rule_knows_only_period_space_capital():
    expected = 'Dr. J. Aas left the U.S. Why? "No." He sold Orbix Inc. |Today. 20 came\n\nNow. |Go.'
    assert marked(splitter(extended=False), expected) == expected


def test_word_lists_replace_the_defaults():
    nlp = splitter(titles=["Kapt."], abbreviations=["Abt"], openers=["Sie"])
    expected = "Kapt. Aas leads Abt. Nord of the Abt. |Sie met Sgt. |Ruiz."
    assert marked(nlp, expected) == expected


@pytest.mark.parametrize(
    ("lang", "expected"),
    [("zh", "他来了。|她走了！|好。"), ("hi", "वह आया। |वह गई।"), ("ru", "Он ушёл. |Она здесь.")],
)
def test_other_scripts_are_split(lang, expected):
    assert marked(splitter(lang), expected) == expected


@pytest.mark.parametrize(
    "annotation",
    [
        {"sent_starts": [True, True, False, False]},
        {"sent_starts": [True, False, False, False]},
        {"heads": [1, 1, 1, 1], "deps": ["dep", "ROOT", "dep", "dep"]},
    ],
)
def test_given_boundaries_and_parses_are_left_alone(nlp, annotation):
    doc = Doc(nlp.vocab, ["Aas", "left", ".", "Go"], **annotation)
    before = [sentence.text for sentence in doc.sents]
    assert [sentence.text for sentence in nlp(doc).sents] == before


def test_no_boundary_cuts_a_mention_or_a_name(nlp):
    doc = nlp.make_doc("Panic! At Home played. Wham! Two sang. Aas left.")
    doc._.entities = [Entity.from_spans("BAND", [doc[0:4], doc[2:3], doc[11:12]])]
    doc.ents = [doc.char_span(23, 32, "BAND")]
    sentences = [sentence.text for sentence in nlp(doc).sents]
    assert sentences == ["Panic! At Home played.", "Wham! Two sang.", "Aas left."]


def test_survives_saving_and_pickling(tmp_path):
    splitter(titles=["Kapt"]).to_disk(tmp_path)
    nlp = pickle.loads(pickle.dumps(spacy.load(tmp_path)))
    assert marked(nlp, "Kapt. Aas left. |Go.") == "Kapt. Aas left. |Go."


PIECES = [
    *".?!\"'()[]•-。 \n",
    "...",
    "\n\n",
    "\f",
    "1",
    "2.",
    "a.",
    "b)",
    "Mr",
    "The",
    "U.S.",
    "x",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_covered_and_no_sentence_is_blank(nlp, text):
    sentences = [sentence.text_with_ws for sentence in nlp(text).sents]
    assert "".join(sentences) == text
    assert len(sentences) == 1 or all(sentence.strip() for sentence in sentences)
