"""A Doc as plain lists, with a guess at each word's part of speech."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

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
_MARGIN = 4
_MOST_WORDS = 20_000

Word = tuple[str, str, str, Noun | None]  # Text, lower case, part of speech, noun.
_words: dict[int, Word] = {}
_last_read: "tuple[bytes, Tokens | None]" = (b"", None)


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


def positions(items: Sequence[Any], wanted: Any) -> Iterator[int]:
    """Where an item occurs. Faster than a loop over every one."""
    i = -1
    for _ in range(items.count(wanted)):
        i = items.index(wanted, i + 1)
        yield i


def read_tokens(doc: Doc) -> "Tokens":
    """Each word is described once, and a Doc once for both of the components that read it."""
    global _last_read
    rows: np.ndarray = doc.to_array([ORTH, IDX, SENT_START, IS_SPACE])
    (last_key, tokens), key = _last_read, rows.tobytes()
    if tokens is None or key != last_key:
        tokens = _read(rows, doc.vocab.strings)
        _last_read = key, tokens
    return Tokens(
        tokens.texts,
        tokens.lowers,
        tokens.tags.copy(),
        tokens.nouns,
        tokens.offsets,
        tokens.boundaries,
    )


def _read(rows: np.ndarray, strings: StringStore) -> "Tokens":
    all_orths, all_offsets = rows[:, 0].tolist(), rows[:, 1].tolist()
    marks = rows[:, 2:] == 1
    marks[:1, 0] = True
    orths, offsets = [0] * _MARGIN, [0] * _MARGIN
    boundaries, taken = [], 0
    for i, is_space in zip(*(axis.tolist() for axis in marks.nonzero()), strict=True):
        orths += all_orths[taken:i]
        offsets += all_offsets[taken:i]
        taken = i + is_space
        if not is_space:
            boundaries.append(len(orths))
            orths.append(0)
            offsets.append(all_offsets[i])
    orths += all_orths[taken:] + [0] * _MARGIN
    offsets += all_offsets[taken:]
    words = [_words.get(orth) or _describe(orth, strings) for orth in orths]
    lowers = tuple([word[1] for word in words])
    tags, nouns = [word[2] for word in words], [word[3] for word in words]
    for i in positions(tags, HYPHEN):
        if noun := NOUNS.get(f"{lowers[i - 1]}-{lowers[i + 1]}"):
            nouns[i + 1], tags[i + 1] = noun, PLAIN
    return Tokens([word[0] for word in words], lowers, tags, nouns, offsets, boundaries)


def _describe(orth: int, strings: StringStore) -> Word:
    if len(_words) > _MOST_WORDS:
        _words.clear()
    text = strings[orth]
    lower = text.lower()
    word = _words[orth] = (text, lower, _tag(text, lower), find_noun(lower))
    return word


@dataclass(slots=True)
class Tokens:
    """The tokens that are not white space, with an empty one before each sentence.

    Empty tokens also pad both ends, so a look a few tokens to either side needs no check.
    """

    texts: list[str]
    lowers: tuple[str, ...]
    tags: list[str]
    nouns: list[Noun | None]
    offsets: list[int]
    boundaries: list[int]

    def covering(self, start_char: int, end_char: int) -> tuple[int, int]:
        """The range of the tokens that overlap the characters."""
        offsets = self.offsets
        start = bisect_right(offsets, start_char) - 1
        if offsets[start] + len(self.texts[start]) <= start_char:
            start += 1
        return start, bisect_left(offsets, end_char, start)

    def end_char(self, end: int) -> int:
        return self.offsets[end - 1] + len(self.texts[end - 1])

    def text(self, start: int, end: int) -> str:
        """The text of a range, on one line."""
        texts, offsets = self.texts, self.offsets
        text = texts[start]
        if end - start == 1:
            return text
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
