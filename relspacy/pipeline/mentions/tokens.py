"""A Doc as plain lists, with a guess at each word's part of speech."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import numpy as np
from spacy.attrs import IDX, IS_SPACE, ORTH, SENT_START
from spacy.strings import StringStore
from spacy.tokens import Doc

from relspacy.pipeline.mentions.lexicon import GRAMMAR, NOUNS, PRONOUNS, Noun, find_noun

# Parts of speech. Those in `_LISTED` are headings in words/grammar.txt.
DETERMINER, PREPOSITION, CONJUNCTION, SUBORDINATOR, COPULA, AUXILIARY, *_ = _LISTED = (
    *("determiner", "preposition", "conjunction", "subordinator", "copula", "auxiliary"),
    *("adverb", "verb", "pronoun", "number", "possessive", "quote", "hyphen", "plain"),
)
ADVERB, VERB, PRONOUN, NUMBER, POSSESSIVE, QUOTE, HYPHEN, PLAIN = _LISTED[6:]
INFLECTED = "inflected"  # Ends like a verb, but may be a noun or an adjective.
COMMA, PUNCTUATION, BOUNDARY, NAMED = "comma", "punctuation", "boundary", "named"

VERBS = frozenset({VERB, INFLECTED, COPULA, AUXILIARY})
OWNERS = frozenset({"my", "our", "your", "his", "her", "its", "their", "whose"})
LONGEST_PHRASE = 12  # Every scan stops within so many tokens, which keeps the time linear.

_TAGS = {word: tag for tag in reversed(_LISTED) for word in GRAMMAR[tag]}
_TAGS |= dict.fromkeys(PRONOUNS, PRONOUN) | {",": COMMA, "": BOUNDARY}
_INFLECTION = re.compile(r"..(ed|ing|(?<![sui])(?<!ic)s)$")
_MODIFIERS = frozenset({PLAIN, NUMBER, NAMED, POSSESSIVE, HYPHEN})
_MOST_WORDS = 200_000

Word = tuple[str, str, str, Noun | None]  # Text, lower case, part of speech, noun.


def _tag(text: str, lower: str) -> str:
    if text.isupper() and len(text) > 1 and lower in PRONOUNS:
        return PLAIN  # US, IT
    if tag := _TAGS.get(lower):
        return tag
    if text[0].isdigit():
        return NUMBER
    if not text[0].isalpha() and not text[-1].isalnum():
        return PUNCTUATION
    if lower in NOUNS or not text.islower():
        return PLAIN
    if lower.endswith("ly"):
        return ADVERB
    return INFLECTED if _INFLECTION.search(lower[-5:]) else PLAIN


def positions(tags: list[str], tag: str) -> Iterator[int]:
    """Where a tag occurs. Faster than a loop over every token."""
    i = -1
    for _ in range(tags.count(tag)):
        i = tags.index(tag, i + 1)
        yield i


class WordTable(dict[int, Word]):
    """Describes each word once, when it is first seen."""

    def __init__(self, strings: StringStore) -> None:
        self.strings = strings

    def __missing__(self, orth: int) -> Word:
        if len(self) > _MOST_WORDS:
            self.clear()
        text = self.strings[orth]
        lower = text.lower()
        word = self[orth] = (text, lower, _tag(text, lower), find_noun(lower))
        return word


class Tokens:
    """The tokens that are not white space, with an empty one before each sentence.

    Empty tokens also follow the last, so a look a few tokens to either side needs no check.
    """

    def __init__(self, doc: Doc, table: WordTable) -> None:
        rows: np.ndarray = doc.to_array([ORTH, IDX, SENT_START, IS_SPACE])
        opens = rows[:, 2] == 1
        opens[:1] = True
        copies = np.add(opens, rows[:, 3] == 0, dtype=np.intp)
        boundaries = (copies.cumsum() - copies)[opens]
        orths = rows[:, 0].repeat(copies)
        orths[boundaries] = 0
        table.strings = doc.vocab.strings
        words = map(table.__getitem__, orths.tolist() + [0] * 4)
        self.texts, self.lowers, tags, nouns = zip(*words, strict=False)
        self.nouns: list[Noun | None] = list(nouns)
        self.tags: list[str] = list(tags)
        self.offsets: list[int] = rows[:, 1].repeat(copies).tolist()
        self.boundaries: list[int] = boundaries.tolist()
        for i in positions(self.tags, HYPHEN):
            if noun := NOUNS.get(f"{self.lowers[i - 1]}-{self.lowers[i + 1]}"):
                self.nouns[i + 1], self.tags[i + 1] = noun, PLAIN

    def covering(self, start_char: int, end_char: int) -> tuple[int, int]:
        """The range of the tokens that overlap the characters."""
        start = bisect_right(self.offsets, start_char) - 1
        if self.end_char(start + 1) <= start_char:
            start += 1
        return start, bisect_left(self.offsets, end_char, start)

    def end_char(self, end: int) -> int:
        return self.offsets[end - 1] + len(self.texts[end - 1])

    def text(self, start: int, end: int) -> str:
        """The text of a range, on one line."""
        texts, offsets = self.texts, self.offsets
        text = texts[start]
        for i in range(start + 1, end):
            attached = offsets[i - 1] + len(texts[i - 1]) == offsets[i]
            text += texts[i] if attached else " " + texts[i]
        return text

    def mark_name(self, start: int, end: int) -> None:
        self.tags[start:end] = [NAMED] * (end - start)

    def phrase_start(self, start: int) -> int:
        """Where the noun phrase begins, titles, owners and determiner included."""
        tags = self.tags
        for i in range(start - 1, start - LONGEST_PHRASE, -1):
            tag = tags[i]
            if tag in _MODIFIERS:
                continue
            if tag == DETERMINER or self.lowers[i] in OWNERS:
                return i
            if tag == BOUNDARY or not (
                HYPHEN in (tags[i - 1], tags[i + 1])
                or (tag == INFLECTED and tags[i - 1] in (DETERMINER, POSSESSIVE))
            ):
                return i + 1
        return start
