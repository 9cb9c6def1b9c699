"""What a corpus teaches about its labels: direction, symmetry, argument types and reach."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from relspacy.errors import RelspacyError
from relspacy.features.arrays import Array, changes, find, ranges
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates, find_candidates
from relspacy.pipeline.relations.facts import Facts
from relspacy.pipeline.relations.settings import Settings

UNRELATED = 0  # The first class.
MAX_WINDOW = 15
# A label is ruled out for two types only if it and they were each seen this often, never together.
ENOUGH_EXAMPLES = 30


@dataclass(frozen=True)
class Schema:
    """A *class* is a label in its usual direction, or the same label reversed.

    `head_first[label, a, b]` is that usual direction for mentions of the types a and b, in text
    order. So "Ann of Acme" and "Acme's Ann" are one class. The last type stands for unknown ones.
    """

    labels: list[str]
    types: list[str]
    symmetric: Array
    head_first: Array
    class_label: Array
    class_reversed: Array
    possible: Array  # [label, head's type, tail's type]
    window: int
    several_labels: bool  # Whether one pair can have more than one.

    @cached_property
    def allowed(self) -> Array:
        """[a, b, class]: whether mentions of these types, in text order, can have the class."""
        possible = self.possible[self.class_label]
        head_first = self.head_first[self.class_label] != self.class_reversed[:, None, None]
        allowed = np.where(head_first, possible, possible.swapaxes(1, 2))
        allowed[UNRELATED] = True
        return np.ascontiguousarray(allowed.transpose(1, 2, 0))

    def type_numbers(self, batch: Batch) -> Array:
        """The type of each of the batch's mentions."""
        return batch.once("types", lambda _: _entity_types(batch, self.types)[batch.entity])

    def type_pairs(self, candidates: Candidates) -> tuple[Array, Array]:
        types = self.type_numbers(candidates.batch)
        return types[candidates.first], types[candidates.second]

    def classes_of(self, candidates: Candidates, rows: Array, label: Array, head: Array) -> Array:
        """The class that says, of each of these rows, that `label` holds from `head`."""
        a, b = self.type_pairs(candidates)
        head_is_first = candidates.batch.entity[candidates.first[rows]] == head
        is_reversed = head_is_first != self.head_first[label, a[rows], b[rows]]
        table = np.zeros((len(self.labels), 2), dtype=np.int64)
        table[self.class_label[1:], self.class_reversed[1:] * 1] = range(1, len(self.class_label))
        return table[label, (is_reversed & ~self.symmetric[label]) * 1]


def rows_of_facts(candidates: Candidates, facts: Facts) -> tuple[Array, Array]:
    """Every candidate row that could state a fact, and that fact."""
    codes = candidates.pair_code
    return ranges(codes.searchsorted(facts.pair_code), codes.searchsorted(facts.pair_code, "right"))


def learn_schema(batch: Batch, facts: Facts, labels: list[str], settings: Settings) -> Schema:
    types = sorted(set(batch.entity_labels))
    window = settings.window
    if window is None:
        window = 0 if settings.is_thesis else _choose_window(batch, facts)
    symmetric = _symmetric_labels(facts, labels, settings)
    candidates = find_candidates(batch, window)
    rows, fact = rows_of_facts(candidates, facts)
    mention_types = _entity_types(batch, types)[batch.entity]
    a, b = mention_types[candidates.first], mention_types[candidates.second]
    label, head_is_first = (
        facts.label[fact],
        batch.entity[candidates.first[rows]] == facts.head[fact],
    )
    size = len(types) + 1
    # seen[label, a, b, head is first]
    seen = np.zeros((len(labels), size, size, 2), dtype=np.int64)
    np.add.at(seen, (label, a[rows], b[rows], head_is_first * 1), 1)
    from_a_to_b = seen[..., 1] + seen[..., 0].swapaxes(1, 2)
    head_first = from_a_to_b >= from_a_to_b.swapaxes(1, 2)
    # Where a label joins like to like, the words give its direction, and must do so for all types.
    head_first[from_a_to_b.trace(axis1=1, axis2=2) > 0.1 * from_a_to_b.sum(axis=(1, 2))] = True
    is_reversed = (head_is_first != head_first[label, a[rows], b[rows]]) & ~symmetric[label]
    class_label = np.concatenate([[-1], np.arange(len(labels)), np.unique(label[is_reversed])])
    class_reversed = np.arange(len(class_label)) > len(labels)

    possible = np.ones_like(head_first)
    if not settings.is_thesis:
        pair_counts = np.zeros((size, size), dtype=np.int64)
        np.add.at(pair_counts, (a, b), 1)
        label_counts = np.bincount(facts.label, minlength=len(labels))
        possible = _possible_arguments(from_a_to_b, label_counts, pair_counts + pair_counts.T)
        _override_arguments(possible, labels, types, settings)
        possible[symmetric] |= possible[symmetric].swapaxes(1, 2)
    possible[:, -1] = possible[:, :, -1] = False
    labelled_pairs = np.unique(np.stack([facts.pair_code, facts.label]), axis=1)[0]
    several = not settings.is_thesis and not changes(labelled_pairs).all()
    return Schema(
        labels, types, symmetric, head_first, class_label, class_reversed, possible, window, several
    )


def _entity_types(batch: Batch, types: list[str]) -> Array:
    numbers = {name: number for number, name in enumerate(types)}
    return np.array([numbers.get(label, len(types)) for label in batch.entity_labels], dtype=int)


def _choose_window(batch: Batch, facts: Facts) -> int:
    """One sentence if that reaches 95% of the facts; else the window that reaches 98%."""
    candidates = find_candidates(batch, MAX_WINDOW)
    rows, reached = find(candidates.pair_code, facts.pair_code)
    gaps = candidates.sentence_gaps()[rows[reached]]
    if not len(gaps) or (gaps == 0).mean() >= 0.95:
        return 0
    return int(np.quantile(gaps, 0.98, method="higher"))


def _symmetric_labels(facts: Facts, labels: list[str], settings: Settings) -> Array:
    """Those that the corpus marks so, or mostly lists in both directions."""
    if settings.is_thesis:
        return np.ones(len(labels), dtype=bool)
    if settings.symmetric is not None:
        _check_known("symmetric", "label", list(settings.symmetric), labels)
        return np.isin(labels, list(settings.symmetric))
    triples = list(zip(facts.head.tolist(), facts.label.tolist(), facts.tail.tolist(), strict=True))
    listed = set(triples)
    votes: Counter[int] = Counter()
    for (head, label, tail), record in zip(triples, facts.records, strict=True):
        votes[label] += 1 if record.symmetric or (tail, label, head) in listed else -1
    return np.array([votes[label] > 0 for label in range(len(labels))])


def _possible_arguments(from_a_to_b: Array, label_counts: Array, pair_counts: Array) -> Array:
    """[label, head's type, tail's type]."""
    # Among very many pairs, even a rare label has had its chance to occur.
    evidence = label_counts[:, None, None] >= ENOUGH_EXAMPLES
    evidence = (evidence & (pair_counts >= ENOUGH_EXAMPLES)) | (pair_counts >= 5000)
    return (from_a_to_b > 0) | ~evidence


def _override_arguments(
    possible: Array, labels: list[str], types: list[str], settings: Settings
) -> None:
    _check_known("argument_types", "label", list(settings.argument_types), labels)
    for label, pairs in settings.argument_types.items():
        possible[labels.index(label)] = False
        for pair in pairs:
            if len(pair) != 2:
                raise RelspacyError(f"argument_types needs [head type, tail type], not {pair!r}.")
            _check_known("argument_types", "entity type", list(pair), types)
            possible[labels.index(label), types.index(pair[0]), types.index(pair[1])] = True


def _check_known(setting: str, kind: str, names: list[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise RelspacyError(
                f"{setting} names the {kind} {name!r}, but the corpus has only {', '.join(known)}."
            )
