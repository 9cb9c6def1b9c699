"""The small facts about a mention pair, `a` then `b` in the text, that templates combine."""

import re
from collections.abc import Iterable

import numpy as np

from relspacy.annotation.records import KINDS
from relspacy.features.arrays import Array, best_of_each, running_total
from relspacy.features.candidates import Candidates
from relspacy.features.layout import VIEWS, Layout

# Where a stretch of a view can start or end. "A" and "B" are the lists that a and b stand in.
# "(c" and "c)" are the edges of a's clause, "(d" the start of b's, and "(n" the end of the mention
# next before b's list. None of those reaches past the other list.
ANCHORS = ("(s", "(a", "a)", "(A", "A)", "(B", "B)", "(b", "b)", "s)", "(c", "c)", "(d", "(n")
_STRETCHES = {
    "(s..(A": "before a",
    "(s..(B": "before b",
    "(A..B)": "around the pair",
    "B)..s)": "after b",
    "(c..(A": "before a in its clause",
    "A)..c)": "after a in its clause",
    "(d..(B": "before b in its clause",
    "(n..(B": "before b since a name",
}
MENTION_WORDS = (
    "type",
    "label",
    "head",
    "first",
    "shape",
    "suffix",
    "last_name",
    "intro_before",
    "intro_after",
)
MENTION_NUMBERS = ("name", "kind", "length", "rank", "count", "place", "listed", "sentence", "new")
PAIR_NUMBERS = ("sentences", "same_list", "rivals", "brackets", "shared", "closer")
_BUCKETS = np.array([0, 1, 2, 3, 4, 5, 5, 7, 7, 7] + [10] * 5 + [15] * 10 + [25])
_NAME_WORDS = np.array([0, 1, 2, 1000])
_BITS = np.array([2, 4, 8, 16])
_UNIT = re.compile(r"(\w+):(\(.|.\))([+-]\d)")
_SPAN = re.compile(r"(#?)(\w+):(\(.|.\))\.\.(\(.|.\))")


def bucket(counts: Array) -> Array:
    return _BUCKETS.take(counts, mode="clip")


class MentionTable:
    """What there is to say about each mention alone, worked out once a batch."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        batch = layout.batch
        start, end, entity = batch.start, batch.end, batch.entity
        order = np.arange(len(start))
        # An entity's best name speaks for its pronouns too; its first mention introduces it.
        named, intro = np.zeros((2, len(batch.entity_ids)), dtype=np.int64)
        best = best_of_each(entity, end - start - 1000 * batch.kind)
        named[entity[best]], intro[entity[::-1]] = best, order[::-1]
        self.named, self.intro = named, intro = named[entity], intro[entity]
        totals = running_total(batch.lower, np.uint64)
        doc = batch.token_doc[start]
        doc_first = doc.searchsorted(doc)
        is_intro = intro == order
        intros_before = running_total(is_intro)
        before, after = layout.places[1].take((layout.list_start[intro], layout.list_end[intro]))
        self.words = np.array(
            [
                layout.types,
                batch.entity_type[entity],
                batch.lower[end - 1],
                batch.lower[start],
                batch.shape[end - 1],
                batch.suffix[end - 1],
                batch.lower[end[named] - 1],
                layout.sequence[before - 1],
                layout.sequence[after],
                totals[end[named]] - totals[start[named]],
            ]
        )
        position = (order > layout.list_first) + 2 * (order < layout.list_last)
        numbers = [
            batch.kind,
            np.minimum(end - start, 4),
            np.minimum(intros_before[intro] - intros_before[doc_first], 3),
            np.minimum(np.bincount(entity)[entity], 4),
            np.minimum(layout.list_first - batch.sentence.searchsorted(batch.sentence), 2),
            position + 4 * layout.list_has_conjunction,
            np.minimum(batch.sentence - batch.sentence[doc_first], 2),
            is_intro,
        ]
        self.table = np.concatenate([self.words, np.array(numbers).view(np.uint64)])
        words = np.minimum(start[named, None] + _NAME_WORDS, end[named, None] - 1)
        self.name_stems = layout.token_stems[words] * ~(batch.is_stop | batch.is_punct)[words]
        self.edges = np.array([[layout.list_start, layout.list_end], [layout.start, layout.end]])
        self.previous, self.following = layout.neighbours_of_same_type()


class AtomPlan:
    """Atoms by name, and how to fetch them all in a few array operations.

    `a.head` is a fact about a mention. `gist:(B-1` is the unit of the view "gist" just before b's
    list. `frame:A)..(B` is that whole stretch of a view, and `#frame:A)..(B` its length.
    """

    def __init__(self, names: Iterable[str]) -> None:
        names = list(dict.fromkeys(names))
        units = [match for name in names if (match := _UNIT.fullmatch(name))]
        spans = [match for name in names if (match := _SPAN.fullmatch(name))]
        self._phrase_count = sum(not match[1] for match in spans)
        spans.sort(key=lambda match: match[1])
        self._unit_places = np.array([place_index(m[1], m[2]) for m in units], dtype=int)
        self._unit_offsets = np.array([int(m[3]) for m in units], dtype=int)[:, None]
        self._span_places = np.array(
            [[place_index(m[2], m[end]) for m in spans] for end in (3, 4)], dtype=int
        )
        facts = [f"{side}.{fact}" for side in "ab" for fact in MENTION_WORDS + MENTION_NUMBERS]
        self.names = ["", *facts, *PAIR_NUMBERS, *(match[0] for match in units + spans)]

    def fetch(self, mentions: MentionTable, candidates: Candidates) -> "Atoms":
        layout, a, b = mentions.layout, candidates.first, candidates.second
        places = _places(mentions, a, b)
        starts, ends = places[self._span_places]
        phrases = self._phrase_count
        table = np.concatenate(
            [
                np.ones((1, len(a)), dtype=np.uint64),
                mentions.table.take(a, axis=1),
                mentions.table.take(b, axis=1),
                _pair_numbers(mentions, candidates).view(np.uint64),
                layout.sequence.take(places[self._unit_places] + self._unit_offsets),
                layout.phrases(starts[:phrases], ends[:phrases]),
                bucket(ends[phrases:] - starts[phrases:]).view(np.uint64),
            ]
        )
        return Atoms(self.names, table, places, mentions, candidates)


class Atoms:
    """`table[atom, candidate]`, and `places[place_index(view, anchor), candidate]`."""

    def __init__(
        self,
        names: list[str],
        table: Array,
        places: Array,
        mentions: MentionTable,
        candidates: Candidates,
    ) -> None:
        self.names, self.table, self.places = names, table, places
        self._mentions, self._candidates = mentions, candidates

    def show(self, name: str, row: int) -> str:
        batch, value = self._candidates.batch, int(self.table[self.names.index(name), row])
        side, _, fact = name.partition(".")
        if (span := _SPAN.fullmatch(name)) and not span[1]:
            start, end = (self.places[place_index(span[2], span[end]), row] for end in (3, 4))
            return batch.text(self._mentions.layout.sequence[start:end])
        if fact == "name":
            mentions = self._candidates.first if side == "a" else self._candidates.second
            named = self._mentions.named[mentions[row]]
            return batch.text(batch.lower[batch.start[named] : batch.end[named]])
        if fact == "kind":
            return KINDS[value]
        return batch.strings[value] if fact in MENTION_WORDS or _UNIT.match(name) else str(value)


def readable(name: str) -> str:
    """An atom's name in words. A list's edges count as its members'."""
    if unit := _UNIT.fullmatch(name):
        if unit[2] == "s)":
            return "the sentence's end"
        offset = int(unit[3])
        distance = -offset if offset < 0 else offset + 1
        side = "before" if offset < 0 else "after"
        return f"{unit[1]} {side} {unit[2].strip('()').lower()}" + f" {distance}" * (distance > 1)
    if span := _SPAN.fullmatch(name):
        return f"{'count of ' * len(span[1])}{span[2]} {stretch(span[3], span[4])}"
    return name


def stretch(start: str, end: str) -> str:
    return _STRETCHES.get(f"{start}..{end}", "between")


def place_index(view: str, anchor: str) -> int:
    return VIEWS.index(view) * len(ANCHORS) + ANCHORS.index(anchor)


def _places(mentions: MentionTable, a: Array, b: Array) -> Array:
    layout = mentions.layout
    # In "Ann, Bo and Cy work at Acme", each of the three stands where the whole list does.
    apart = layout.list_number[a] != layout.list_number[b]
    a_edges, b_edges = (
        np.where(apart & layout.list_has_conjunction[x], *mentions.edges[:, :, x]) for x in (a, b)
    )
    anchors = [
        layout.sentence_start[a],
        *a_edges,
        layout.list_start[a],
        layout.list_end[a],
        layout.list_start[b],
        layout.list_end[b],
        *b_edges,
        layout.sentence_end[b],
        layout.clause_start[a],
        np.minimum(layout.clause_end[a], layout.list_start[b]),
        np.maximum(layout.clause_start[b], layout.list_end[a]),
        layout.end[np.maximum(layout.list_first[b] - 1, a)],
    ]
    return layout.places.take(np.array(anchors), axis=1).reshape(-1, len(a))


def _pair_numbers(mentions: MentionTable, candidates: Candidates) -> Array:
    layout, batch, a, b = mentions.layout, candidates.batch, candidates.first, candidates.second
    # A rival is a mention between the two that has the type of one, and so could take its place.
    rival_of_a = mentions.following[layout.list_last[a]] < layout.list_first[b]
    rival_of_b = mentions.previous[layout.list_first[b]] > layout.list_last[a]
    same = mentions.name_stems[a][:, :, None] == mentions.name_stems[b][:, None, :]
    same &= mentions.name_stems[a][:, :, None] != 0
    # Whether the names share any word, and which of their first and last words.
    shared = same.reshape(len(a), -1).any(axis=1) + same[:, [0, -1, -1, 0], [0, -1, 0, -1]] @ _BITS
    distance = batch.start[b] - batch.start[a]
    pairs = candidates.pair_numbers()
    closest = np.minimum.reduceat(distance, pairs.searchsorted(np.arange(pairs[-1] + 1)))
    return np.array(
        [
            bucket(candidates.sentence_gaps()),
            (layout.list_number[a] == layout.list_number[b]) * np.minimum(b - a, 3),
            rival_of_a + 2 * rival_of_b,
            np.sign(layout.depth[layout.start[b]] - layout.depth[layout.start[a]]) + 1,
            shared,
            distance > closest[pairs],
        ]
    )
