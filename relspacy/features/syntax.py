"""Features of the dependency path between two mentions (the thesis's future work, 7)."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from spacy import attrs
from spacy.tokens import Doc

from relspacy.errors import RelspacyError
from relspacy.features.arrays import Array, best_of_each, ranges, running_total, salt
from relspacy.features.base import Features, FeatureSet
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates

MAX_CLIMB = 7  # From each mention. A longer path says nothing that a model could learn.
_STEP_SALTS = np.array([salt(f"step {n}") for n in range(2 * MAX_CLIMB + 2)], dtype=np.uint64)
_TYPE_SALTS = salt("path from"), salt("path to")


class Tree:
    """The parse of a batch. `word` is a token's lemma, or its entity's type in a name."""

    def __init__(self, batch: Batch) -> None:
        if not all(doc.has_annotation("DEP") for doc in batch.docs if len(doc)):
            raise RelspacyError(
                "This relation model was trained with dependency paths, and the Doc has no parse. "
                "Put the parser back before the relation_classifier."
            )
        wanted = [attrs.HEAD, attrs.DEP, attrs.LEMMA]
        table = np.concatenate([doc.to_array(wanted) for doc in batch.docs])
        heads = np.arange(len(table)) + table[:, 0].view(np.int64)
        self.parent = np.maximum(batch.is_word.cumsum() - 1, 0)[heads][batch.is_word]
        self.dep, lemmas = table[batch.is_word, 1:].T
        self.word = np.where(lemmas != 0, lemmas, batch.lower)
        tokens, mentions = ranges(batch.start, batch.end)
        parents = self.parent[tokens]
        leaves_mention = (parents < batch.start[mentions]) | (parents >= batch.end[mentions])
        is_head = leaves_mention | (parents == tokens)
        self.mention_head = tokens[best_of_each(mentions, is_head * (tokens + 1))]
        self.word[tokens] = batch.entity_type[batch.entity[mentions]]
        # A member of a list stands where the list's first member does.
        is_conjunct = self.dep == batch.strings["conj"]
        self.list_head = np.arange(len(self.parent))
        for _ in range(MAX_CLIMB):
            self.list_head = np.where(is_conjunct, self.list_head[self.parent], self.list_head)
        self.is_negated = np.zeros(len(self.parent), dtype=bool)
        self.is_negated[self.parent[self.dep == batch.strings["neg"]]] = True


class Paths:
    """The tokens from each row's first mention, up through `top` and down to its second.

    `side` is 0 on the way up, 1 at the top and 2 on the way down. Rows with no path have none.
    """

    def __init__(self, candidates: Candidates) -> None:
        self.tree = tree = candidates.batch.once(Tree, Tree)
        own = tree.mention_head[np.stack([candidates.first, candidates.second])]
        lifted = tree.list_head[own]
        climbs = [np.where(lifted[0] == lifted[1], own, lifted)]
        for _ in range(MAX_CLIMB):
            climbs.append(tree.parent[climbs[-1]])
        up, down = np.stack(climbs, axis=2)
        meets = (up[:, :, None] == down[:, None, :]).reshape(len(up), -1)
        rises, falls = np.divmod(meets.argmax(axis=1), MAX_CLIMB + 1)
        self.lengths = (rises + falls + 1) * meets.any(axis=1)
        self.step, self.rows = ranges(np.zeros_like(rises), self.lengths)
        past_top = self.step - rises[self.rows]
        self.side = np.sign(past_top) + 1
        self.tokens = np.where(
            past_top <= 0,
            up[self.rows, np.minimum(self.step, MAX_CLIMB)],
            down[self.rows, np.minimum(falls[self.rows] - past_top, MAX_CLIMB)],
        )
        self.from_end = self.lengths[self.rows] - 1 - self.step
        self.is_inner = (self.step > 0) & (self.from_end > 0)


class DependencyPaths(FeatureSet):
    """Left out where the training Docs have no parse."""

    def __init__(self, value: float = 1.0) -> None:
        self.value = value

    def prepare(self, docs: Sequence[Doc]) -> dict[str, Any] | None:
        return {} if all(doc.has_annotation("DEP") for doc in docs if len(doc)) else None

    def extract(self, candidates: Candidates) -> Iterator[Features]:
        paths = Paths(candidates)
        tree, tokens, inner = paths.tree, paths.tokens, paths.is_inner
        arcs = np.where(paths.side == 1, 0, tree.dep[tokens])
        words = np.where(inner, tree.word[tokens], 0)
        none, everywhere = np.zeros_like(arcs), np.ones_like(inner)
        negated = tree.is_negated[tokens]
        namer = _Namer(candidates, paths, self.value)
        yield namer.whole("path", arcs, none, everywhere)
        yield namer.whole("path", arcs, words, everywhere)
        yield namer.whole("path words", none, words, everywhere)
        yield namer.whole("path shape", none, none, everywhere)
        yield namer.whole("path start", arcs, words, paths.step < 2)
        yield namer.whole("path end", arcs, words, paths.from_end < 2)
        yield namer.whole("path end", arcs, words, paths.from_end < 3)
        yield namer.whole("path ends", arcs, none, ~inner)
        yield namer.whole("path top", none, words, paths.side == 1)
        yield namer.whole("path negated", none, none, negated)
        yield namer.each("on path", none, words, inner, typed=False)
        yield namer.each("on path", arcs, words, inner, typed=True)
        yield namer.each("path arc", arcs, none, paths.side != 1, typed=True)


class _Namer:
    """Makes features, and their names, from the chosen steps of the paths."""

    def __init__(self, candidates: Candidates, paths: Paths, value: float) -> None:
        self.batch, self.paths, self.value = candidates.batch, paths, value
        entities = self.batch.entity[np.stack([candidates.first, candidates.second])]
        self.types = self.batch.entity_type[entities]
        self.type_keys = self.types[0] * _TYPE_SALTS[0] + self.types[1] * _TYPE_SALTS[1]

    def whole(self, title: str, arcs: Array, words: Array, chosen: Array) -> Features:
        """One feature a row: all of its chosen steps in order, with the two types."""
        steps = chosen.nonzero()[0]
        rows = self.paths.rows[steps]
        edges = rows.searchsorted(np.arange(len(self.type_keys) + 1))
        keys = (
            self._keys(title, arcs, words, steps) * _STEP_SALTS[np.arange(len(rows)) - edges[rows]]
        )
        keys = np.diff(running_total(keys, np.uint64)[edges]) + self.type_keys * salt(title)

        def name(row: int) -> str:
            shown = (self._show(arcs, words, step) for step in steps[edges[row] : edges[row + 1]])
            return f"{title}={' '.join(shown)!r} types={self.batch.text(self.types[:, row])!r}"

        return Features(np.arange(len(keys)), keys, self.value, name)

    def each(self, title: str, arcs: Array, words: Array, chosen: Array, typed: bool) -> Features:
        steps = chosen.nonzero()[0]
        rows = self.paths.rows[steps]

        def name(entry: int) -> str:
            types = f" types={self.batch.text(self.types[:, rows[entry]])!r}" if typed else ""
            return f"{title}={self._show(arcs, words, steps[entry])!r}{types}"

        keys = self._keys(title, arcs, words, steps) + self.type_keys[rows] * typed
        return Features(rows, keys, self.value * 0.7, name)

    def _keys(self, title: str, arcs: Array, words: Array, steps: Array) -> Array:
        sides = self.paths.side[steps].view(np.uint64) + 1
        return (arcs[steps] * _STEP_SALTS[0] + words[steps] * _STEP_SALTS[1] + sides) * salt(title)

    def _show(self, arcs: Array, words: Array, step: int) -> str:
        parts = (self.batch.strings[int(value)] for value in (words[step], arcs[step]) if value)
        return "/".join(parts) + "↑^↓"[self.paths.side[step]]
