"""The rules that find where sentences start. Only the tokens that may end one are looked at."""

import re
from collections.abc import Iterable
from itertools import pairwise

from spacy.attrs import IDX, ORTH, SPACY
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from relspacy.pipeline import sentence_words

# The full stops of other scripts, some of which put no space after them.
_OTHER_STOPS = "".join(sorted(set(Sentencizer.default_punct_chars) - set(".?!")))
_CLOSERS = frozenset([*")]}”’»›」』）", "''"])
_STRAIGHT_QUOTES = frozenset("\"'")
_OPENING_MARKS = frozenset([*"([{“‘„«‹¿¡\"'—–-*_$£€#@", "``", "--"])
_BULLETS = frozenset("•◦▪‣⁃*-")
_STOP = re.compile(rf"(?:[.?!…{_OTHER_STOPS}]|[.?!][\"”)]?\[[\d\[\]]+)$")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\x85\u2028]|(?=[\f\u2029])|[\f\u2029]")
_INITIALS = re.compile(r"\w|(?:[^\W\d]{1,2}\.)+[^\W\d]{1,4}")
_FOOTNOTE = re.compile(r"\d{1,3}(?:\]\[\d{1,3})*")
_LIST_MARKER = re.compile(r"([•⁃] ?|\(?)(\d{1,2}|[a-h])(\.\)|\.|\)) ")
_LONGEST_ITEM = 60  # Tokens within which a list's next marker is looked for.
_NARROWEST_WRAP = 50  # Characters. Among shorter lines, a line's length tells nothing.
_SHORT_LINE = 0.6  # Of its neighbours' length.
_SEQUELS = frozenset(sentence_words.SEQUELS)
_MOST_CACHED = 20_000


class Lexicon:
    """The word lists, and a memory of the words seen, as spaCy's lookup by hash is slow."""

    def __init__(
        self,
        titles: Iterable[str] | None,
        abbreviations: Iterable[str] | None,
        openers: Iterable[str] | None,
    ) -> None:
        self.titles = _bare(titles, sentence_words.TITLES)
        self.shouted_titles = {title.upper() for title in self.titles if len(title) > 1}
        self.abbreviations = _bare(abbreviations, sentence_words.ABBREVIATIONS)
        self.openers = _bare(openers, sentence_words.OPENERS)
        self._words: dict[int, str] = {}
        self._marks: set[int] = set()

    def read(self, doc: Doc) -> tuple[list[str], list[int], list[int]]:
        """The words, whether a space follows each, and the places of stops, breaks and quotes."""
        keys, spaces = doc.to_array([ORTH, SPACY]).T.tolist()
        if len(self._words) > _MOST_CACHED:
            self._words, self._marks = {}, set()
        known, marks = self._words, self._marks
        for key in set(keys).difference(known):
            word = doc.vocab.strings[key]
            if word == '"' or word.isspace() or _STOP.search(word[-20:]):
                marks.add(key)
            known[key] = word
        places = [i for i, key in enumerate(keys) if key in marks]
        return list(map(known.__getitem__, keys)), spaces, places


def _bare(given: Iterable[str] | None, default: Iterable[str]) -> frozenset[str]:
    return frozenset(word.removesuffix(".") for word in (default if given is None else given))


def thesis_starts(doc: Doc, lexicon: Lexicon) -> list[int]:
    """After a period, white space and a capital, unless a title or an initial comes before."""
    scan = _Scan(doc, lexicon)
    starts = []
    for i in scan.marks:
        start, stem = scan.skip_space(i + 1), scan.stem(i)
        initial = stem[-1:].isupper() and not stem[-2:-1].isalpha()
        if (
            scan.words[i].endswith(".")
            and scan.spaced(start)
            and scan.words[start][:1].isupper()
            and not (initial or stem in lexicon.titles)
        ):
            starts.append(start)
    return starts


def extended_starts(doc: Doc, lexicon: Lexicon) -> list[int]:
    scan = _Scan(doc, lexicon)
    words = scan.words
    starts: list[int] = []
    body = scan.open_sentence(scan.skip_space(0), starts)
    for i in scan.marks:
        start = None
        if words[i] == '"':
            scan.quoting = not scan.closes(i)
        elif words[i].isspace():
            start = scan.after_break(i)
        elif i >= body:
            start = scan.after_stop(i)
        if start is not None and i >= body and words[start]:
            body = scan.open_sentence(start, starts)
    return starts[1:]


class _Scan:
    """One Doc's words. They end with empty ones, so that no rule has to check an index."""

    def __init__(self, doc: Doc, lexicon: Lexicon) -> None:
        self.doc, self.lexicon = doc, lexicon
        self.words, self.spaces, self.marks = lexicon.read(doc)
        self.words += [""] * 6
        self.spaces += [True] * 6
        self.quoting = False
        self._short_lines: set[int] | None = None

    def skip_space(self, i: int) -> int:
        while self.words[i].isspace():
            i += 1
        return i

    def spaced(self, i: int) -> bool:
        """Whether white space comes before this token."""
        return bool(self.spaces[i - 1]) or self.words[i - 1].isspace()

    def stem(self, i: int) -> str:
        """The word that this stop ends, be the stop split off or not. "Brig.-Gen." has "Gen"."""
        word = self.words[i][:-1] or self.words[i - 1]
        return word.rpartition(".-")[2] or word

    def closes(self, i: int) -> bool:
        """Whether this straight quote closes. Where the spaces do not tell, quotes take turns."""
        before, after = self.spaced(i), self.spaces[i] or not self.words[i + 1].strip()
        if before != bool(after):
            return not before
        return self.quoting or self.words[i] == "'"

    def open_sentence(self, start: int, starts: list[int]) -> int:
        """Note a start. Returns the first token that may end the sentence: not a list marker."""
        starts.append(start)
        if not (marker := self._list_marker(start)):
            return start
        while True:
            bullet, count, ending = marker.groups()
            following = str(int(count) + 1) if count.isdigit() else chr(ord(count) + 1)
            body = start + 1 + bullet.endswith(" ")
            while not self.spaces[body - 1]:
                body += 1
            for start in range(body, min(body + _LONGEST_ITEM, len(self.doc))):
                marker = self._list_marker(start)
                if marker and marker.groups() == (bullet, following, ending) and self.spaced(start):
                    starts.append(start)
                    break
                if _STOP.search(self.words[start][-1:]) or self.words[start].isspace():
                    return body
            else:
                return body

    def _list_marker(self, i: int) -> re.Match[str] | None:
        if len(self.words[i]) > 4 or self.words[i][:1].isupper():
            return None
        text = "".join(self.words[j] + " " * self.spaces[j] for j in range(i, i + 5))
        marker = _LIST_MARKER.match(text)
        return marker if marker and text[marker.end() :][:1].isupper() else None

    def after_stop(self, i: int) -> int | None:
        """Where the next sentence starts, if this stop ends one."""
        words, lexicon, stop = self.words, self.lexicon, self.words[i]
        end = self._skip_closers(i + 1)
        first = start = self.skip_space(end)
        while words[first] in _OPENING_MARKS and first < start + 3:
            first += 1
        word, stem = words[first], self.stem(i)
        if stop[-1] in _OTHER_STOPS:
            return None if _STOP.fullmatch(word) else start
        opener = word in lexicon.openers or word in ("Mr.", "Mrs.", "Ms.")
        if not word[:1].isalnum() and word[:1] not in _BULLETS:
            return None
        if not self.spaced(start):
            return start if opener and stop == "." and stem.islower() else None
        if stop in ("...", "…") or (words[i - 1] == words[i - 2] == "." != words[i - 3]):
            return start if opener and word != "I" else None
        if stop[-1] == ".":
            if end == i + 1 and stem in lexicon.titles:
                return None
            if stem in lexicon.shouted_titles and word.isupper() and len(word) > 1:
                return None
            if word[0].isdigit() and stem in sentence_words.BEFORE_NUMBERS:
                return None
            if _is_shortened(stem, stop) or stem in lexicon.abbreviations:
                if end > i + 1 or first > start:
                    return start if opener or self._is_quote(end, start, word) else None
                return start if opener or self._follows_whole_name(i, word) else None
        elif stem + stop in lexicon.abbreviations:
            return start if opener else None
        elif end > i + 1 and any(
            w in sentence_words.SPEECH_VERBS for w in words[start : start + 3]
        ):
            return None
        if word[0].islower() and word.islower():  # Text typed without capitals.
            plain = end == i + 1 and len(stop) == 1 and len(stem) > 1 and stem == stem.lower()
            return start if plain and word.capitalize() in lexicon.openers else None
        return start

    def _follows_whole_name(self, i: int, word: str) -> bool:
        """Whether a capitalized word after "Orbix Inc." or "Tampa, Fla." starts something new."""
        stem, before = self.stem(i), self.words[i - 1 - (self.words[i] == ".")]
        if stem in sentence_words.STATES:
            whole = before == ","
        else:  # Not "in Co. Cork".
            whole = stem in sentence_words.FIRMS and (
                stem != "Co" or before.istitle() or before == "&"
            )
        word = word.removesuffix(".")
        return whole and word.istitle() and word not in _SEQUELS and word not in self.lexicon.titles

    def _is_quote(self, end: int, start: int, word: str) -> bool:
        """Whether a quotation ends or begins here, before a capital."""
        return word[0].isupper() and not {self.words[end - 1], self.words[start]}.isdisjoint('"“”')

    def _skip_closers(self, i: int) -> int:
        """Past the quotes, brackets and footnote marks that belong to the sentence before."""
        words = self.words
        while True:
            word = words[i]
            if word in _CLOSERS or (word in _STRAIGHT_QUOTES and self.closes(i)):
                i += 1
            elif word == "[" and words[i + 2] == "]" and _FOOTNOTE.fullmatch(words[i + 1]):
                i += 3
            else:
                return i

    def after_break(self, i: int) -> int | None:
        """Where the next sentence starts, if this white space ends a paragraph or a heading."""
        breaks = len(_LINE_BREAK.findall(self.words[i]))
        start = self.skip_space(i)
        if breaks > 1:
            self.quoting = False
            return start
        if not breaks or self.words[i - 1] in sentence_words.CONTINUING:
            return None
        word = self.words[start]
        if (word in _BULLETS and self.spaces[start]) or self._list_marker(start):
            return start
        capital = self.words[start + (word in _OPENING_MARKS)][:1].isupper()
        return start if capital and i in self._ends_of_short_lines() else None

    def _ends_of_short_lines(self) -> set[int]:
        """The line breaks that wrapping cannot explain, as the next word would have fitted."""
        if self._short_lines is None:
            words, offsets = self.words, self.doc.to_array(IDX).tolist()
            ends = [i for i in self.marks if _LINE_BREAK.search(words[i])]
            edges = [0, *(offsets[i] for i in ends), offsets[-1] + len(words[len(offsets) - 1])]
            lengths = [0, *(end - start for start, end in pairwise(edges))]
            self._short_lines = {
                i
                for i, before, length, after in zip(ends, lengths, lengths[1:], lengths[2:])  # noqa: B905
                if (width := max(before, after)) >= _NARROWEST_WRAP
                and length + len(words[i + 1]) < _SHORT_LINE * width
            }
            if len(ends) == len(self.marks):  # With no stop at all, it is a list and not prose.
                self._short_lines = set(ends)
        return self._short_lines


def _is_shortened(stem: str, stop: str) -> bool:
    """Whether the period belongs to the word: "J.", "B.Sc.", or "p.m." kept whole."""
    if stop != ".":
        return stem[-1].isalnum()
    return stem[:1].isupper() and _INITIALS.fullmatch(stem) is not None
