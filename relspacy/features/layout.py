"""A batch's sentences as the context features read them.

Each mention shrinks to one *unit* that shows its type. A *view* keeps some of the units, such as
the content words or the negations, so that "the last negation before this mention" and "the
content words between these two" are both plain slices of one array.
"""

from collections.abc import Mapping

import numpy as np
from spacy.strings import get_string_id

from relspacy.annotation.records import KINDS, NOMINAL
from relspacy.features import words
from relspacy.features.arrays import Array, changes, find, ranges, running_total, salt
from relspacy.features.batch import Batch

EDGE = "|"
PADDING = 3  # Edge units around every sentence, which a template may look past a mention.
VIEWS = ("words", "gist", "main", "content", "frame", "types", "commas", "negations", "hedges")

_LISTS = (
    words.COMMAS,
    words.CONJUNCTIONS,
    words.ARTICLES,
    words.OPENING,
    words.CLOSING,
    words.NEGATIONS,
    words.HEDGES,
)
COMMA, CONJUNCTION, ARTICLE, OPENING, CLOSING, NEGATION, HEDGE = (1 << bit for bit in range(7))
FUNCTION, MENTION, BRACKETED, PADDED = (1 << bit for bit in range(7, 11))
_WORDS = sorted({word for listed in _LISTS for word in listed.split()}, key=get_string_id)
_WORD_HASHES = np.array([get_string_id(word) for word in _WORDS], dtype=np.uint64)
_WORD_FLAGS = np.array(
    [sum(1 << bit for bit, listed in enumerate(_LISTS) if w in listed.split()) for w in _WORDS],
    dtype=np.int16,
)
# A view keeps the units that have one of the first flags, or none of the second.
_ANY, _NONE = np.array(
    [
        (0, 0),
        (PADDED, ARTICLE),
        (PADDED, ARTICLE | BRACKETED),
        (PADDED, FUNCTION | MENTION),
        (PADDED | FUNCTION | MENTION, -1),
        (PADDED | MENTION, -1),
        (PADDED | COMMA, -1),
        (PADDED | NEGATION, -1),
        (PADDED | HEDGE, -1),
    ],
    dtype=np.int16,
).T[:, :, None]
_ALWAYS = 1 << 14  # Set on every unit, so that "none of -1" holds for none.
_WITHOUT_LISTS = slice(VIEWS.index("gist"), VIEWS.index("commas"))
_CONTENT = VIEWS.index("content")
_NOMINAL = KINDS.index(NOMINAL)
_LINKS = np.array([COMMA | CONJUNCTION | ARTICLE, CONJUNCTION])
_TRUE = np.array([True])
_STEM_LENGTH = 5
_LEFT, _MIX = salt("left word"), salt("phrase")
_SHIFT = np.uint64(29)


class Layout:
    """`sequence` holds all the views end to end; `places[view, unit]` is where a unit falls."""

    def __init__(self, batch: Batch, type_groups: Mapping[str, str]) -> None:
        self.batch = batch
        labels = [type_groups.get(label, label) for label in batch.entity_labels]
        self.types = batch.hashes(labels)[batch.entity]
        units, stems, flags = self._shrink_mentions()
        in_list_tail = self._find_lists(flags)
        self._find_clauses(flags, in_list_tail)
        kept = (flags & _ANY != 0) | (flags & _NONE == 0)
        kept[_WITHOUT_LISTS] &= ~in_list_tail
        values = units[None].repeat(len(VIEWS), axis=0)
        values[_CONTENT] = stems
        self.sequence = values[kept]
        self.places = running_total(kept.ravel(), np.int32)[:-1].reshape(kept.shape)
        bigrams = self.sequence[:-1] * _LEFT + self.sequence[1:]
        self.units_then_bigrams = np.concatenate([self.sequence, bigrams])
        mixed = bigrams * _MIX
        self._phrase_totals = running_total(mixed ^ mixed >> _SHIFT, np.uint64)

    def phrases(self, starts: Array, ends: Array) -> Array:
        """One hash for each stretch of `sequence`: its first unit, and all its bigrams."""
        inner = self._phrase_totals[np.maximum(ends - 1, starts)] - self._phrase_totals[starts]
        return np.where(ends > starts, inner + self.sequence[starts], 0)

    def _shrink_mentions(self) -> tuple[Array, Array, Array]:
        batch = self.batch
        # A mention around another keeps its words, which are the inner one's context.
        leaves = np.concatenate((batch.start[1:] >= batch.end[:-1], _TRUE)).nonzero()[0]
        is_unit = np.ones(len(batch.lower), dtype=bool)
        is_unit[ranges(batch.start[leaves] + 1, batch.end[leaves])[0]] = False
        unit_of = is_unit.cumsum() + (batch.token_sentence + 1) * PADDING - 1
        self.start, self.end = unit_of[batch.start], unit_of[batch.end - 1] + 1
        self.sentence_start = unit_of[batch.sentence_edges[batch.sentence]]
        self.sentence_end = unit_of[batch.sentence_edges[batch.sentence + 1] - 1] + 1

        places, listed = find(_WORD_HASHES, batch.lower)
        token_flags = _WORD_FLAGS[places] * listed + FUNCTION * (batch.is_stop | batch.is_punct)
        self.token_stems = _stems(batch)
        units = np.full(unit_of[-1] + 1 + PADDING, batch.strings.add(EDGE), dtype=np.uint64)
        stems, flags = units.copy(), np.full(len(units), PADDED, dtype=np.int16)
        # Of the tokens that share a unit the last one stays: a nominal's head noun.
        units[unit_of], stems[unit_of], flags[unit_of] = batch.lower, self.token_stems, token_flags
        masked = leaves[batch.kind[leaves] != _NOMINAL]
        units[self.start[masked]], flags[self.start[masked]] = self.types[masked], MENTION
        return units, stems, flags | _ALWAYS

    def _find_lists(self, flags: Array) -> Array:
        """Mentions of one type with only commas and conjunctions between them are a list.

        Returns which units lie in a list after its first member.
        """
        kinds = flags[:, None] & _LINKS != 0
        links, conjunctions = running_total(kinds).T
        after, before = self.end[:-1], self.start[1:]
        continues = (before > after) & (links[before] - links[after] == before - after)
        continues &= self.types[1:] == self.types[:-1]
        breaks = np.concatenate((_TRUE, ~continues, _TRUE))
        firsts, lasts = breaks[:-1].nonzero()[0], breaks[1:].nonzero()[0]
        self.list_number = breaks[:-1].cumsum() - 1
        self.list_first, self.list_last = firsts[self.list_number], lasts[self.list_number]
        self.list_start, self.list_end = self.start[self.list_first], self.end[self.list_last]
        self.list_has_conjunction = conjunctions[self.list_end] > conjunctions[self.list_start]
        in_tail = np.zeros(len(flags), dtype=bool)
        in_tail[ranges(self.end[firsts], self.end[lasts])[0]] = True
        return in_tail

    def _find_clauses(self, flags: Array, in_list_tail: Array) -> None:
        """A clause runs between commas or brackets. Also flags the units inside brackets."""
        closes = flags & CLOSING != 0
        depth = ((flags & OPENING != 0).view(np.int8) - closes).cumsum()
        # A bracket that is never closed ends with its sentence.
        sentence_edge = np.maximum.accumulate((flags & PADDED != 0) * np.arange(len(flags)))
        self.depth = depth - depth[sentence_edge]
        flags[(self.depth > 0) | closes] |= BRACKETED
        breaks = ((flags & (COMMA | OPENING | CLOSING | PADDED) != 0) & ~in_list_tail).nonzero()[0]
        self.clause_start = breaks[breaks.searchsorted(self.list_start) - 1] + 1
        self.clause_end = breaks[breaks.searchsorted(self.list_end)]

    def neighbours_of_same_type(self) -> tuple[Array, Array]:
        """For each mention, the previous and the next one of its type; -1 or past the end."""
        order = self.types.argsort(kind="stable")
        follows = ~changes(self.types[order])[1:]
        earlier, later = order[:-1][follows], order[1:][follows]
        previous, following = np.full(len(order), -1), np.full(len(order), len(order))
        previous[later], following[earlier] = earlier, later
        return previous, following


def _stems(batch: Batch) -> Array:
    """A word's first letters: crude, but "founded" meets "founder" in any language."""
    strings = batch.strings
    distinct = np.sort(batch.lower)
    distinct = distinct[changes(distinct)]
    stems = [strings.add(strings[word][:_STEM_LENGTH]) for word in distinct.tolist()]
    return np.array(stems, dtype=np.uint64)[distinct.searchsorted(batch.lower)]
