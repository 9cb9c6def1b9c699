"""The default features: templates over a mention pair's atoms, and bags of the words around it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from relspacy.features.arrays import ranges, salt
from relspacy.features.atoms import AtomPlan, Atoms, MentionTable, place_index, readable, stretch
from relspacy.features.base import Features, FeatureSet
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates
from relspacy.features.layout import Layout

TYPES = ("a.type", "b.type")


class Template(NamedTuple):
    """One feature a candidate: these atoms together."""

    atoms: tuple[str, ...]
    value: float = 1.0


class Bag(NamedTuple):
    """A feature for each unit or bigram in a stretch of a view, together with `atoms`.

    A positive `limit` takes so many from the stretch's start, and a negative one from its end.
    `margin` first widens the stretch by so many units on each side.
    """

    view: str
    start: str
    end: str
    limit: int
    atoms: tuple[str, ...] = ()
    value: float = 1.0
    bigrams: bool = False
    margin: int = 0

    def __str__(self) -> str:
        """What the bag's keys are salted with."""
        side = "first" if self.limit > 0 else "last"
        what = "bigrams" if self.bigrams else "units"
        reach = f"{self.start}..{self.end}{'+' * self.margin}"
        return f"{side} {abs(self.limit)} {what} of {self.view}:{reach}"

    def readable(self) -> str:
        side = "first" if self.limit > 0 else "last"
        return f"{self.view} {stretch(self.start, self.end)} ({side} {abs(self.limit)})"


class PairContext(FeatureSet):
    """`type_groups` lets several entity types share what is learned, as kinds of place do."""

    def __init__(
        self, templates: Sequence[Template], bags: Sequence[Bag], type_groups: Mapping[str, str]
    ) -> None:
        self._templates, self._bags, self._type_groups = templates, bags, type_groups
        specs: list[Template | Bag] = [*templates, *bags]
        self._plan = AtomPlan(atom for spec in specs for atom in spec.atoms)
        # Row i of the keys is the sum over slots of table[atoms[slot, i]] * salts[slot, i].
        slots = 1 + max(len(spec.atoms) for spec in specs)
        self._atoms = np.zeros((slots, len(specs)), dtype=int)
        self._salts = np.zeros((slots, len(specs), 1), dtype=np.uint64)
        for number, spec in enumerate(specs):
            title = " ".join([str(spec) if isinstance(spec, Bag) else "", *spec.atoms])
            for slot, atom in enumerate(("", *spec.atoms)):
                self._atoms[slot, number] = self._plan.names.index(atom)
                self._salts[slot, number] = salt(f"{title} {slot}")
        self._template_values = np.array([t.value for t in templates], dtype=np.float32)
        self._bag_values = np.array([bag.value for bag in bags], dtype=np.float32)
        self._bag_salts = np.array([salt(str(bag)) for bag in bags], dtype=np.uint64)
        self._bag_starts = np.array([place_index(bag.view, bag.start) for bag in bags], dtype=int)
        self._bag_ends = np.array([place_index(bag.view, bag.end) for bag in bags], dtype=int)
        limits = np.array([bag.limit for bag in bags], dtype=int)
        self._from_start, self._from_end = (np.where(x > 0, x, 1 << 30) for x in (limits, -limits))
        self._margins = np.array([bag.margin for bag in bags], dtype=int)
        self._bigrams = np.array([bag.bigrams for bag in bags], dtype=int)

    def extract(self, candidates: Candidates) -> Iterator[Features]:
        mentions = candidates.batch.once(self, self._read_mentions)
        atoms = self._plan.fetch(mentions, candidates)
        keys = np.einsum("sic,si->ci", atoms.table[self._atoms], self._salts[:, :, 0])
        count = len(self._templates)

        def name(entry: int) -> str:
            row, number = divmod(entry, count)
            return _show(atoms, self._templates[number].atoms, row)

        rows = np.arange(len(candidates)).repeat(count)
        values = self._template_values[None].repeat(len(candidates), axis=0).ravel()
        yield Features(rows, keys[:, :count].ravel(), values, name)
        yield self._fill_bags(mentions.layout, atoms, keys[:, count:].ravel())

    def _read_mentions(self, batch: Batch) -> MentionTable:
        return MentionTable(Layout(batch, self._type_groups))

    def _fill_bags(self, layout: Layout, atoms: Atoms, atom_keys: np.ndarray) -> Features:
        starts, ends = atoms.places[self._bag_starts].T, atoms.places[self._bag_ends].T
        starts, ends = starts - self._margins, ends + (self._margins - self._bigrams)
        starts, ends = (
            np.maximum(starts, ends - self._from_end),
            np.minimum(ends, starts + self._from_start),
        )
        shifts = self._bigrams * len(layout.sequence)
        places, owners = ranges((starts + shifts).ravel(), (ends + shifts).ravel())
        rows, bags = np.divmod(owners, len(self._bags))
        keys = layout.units_then_bigrams[places] * self._bag_salts[bags] + atom_keys[owners]

        def name(entry: int) -> str:
            bag, start = self._bags[bags[entry]], places[entry] % len(layout.sequence)
            words = layout.batch.text(layout.sequence[start : start + 1 + bag.bigrams])
            return f"{bag.readable()} has {words!r} {_show(atoms, bag.atoms, rows[entry])}".strip()

        return Features(rows, keys, self._bag_values[bags], name)


def _show(atoms: Atoms, names: Sequence[str], row: int) -> str:
    shown = [f"{readable(name)}={atoms.show(name, row)!r}" for name in names]
    if names[:2] == TYPES:
        shown = [*shown[2:], f"({', '.join(atoms.show(name, row) for name in TYPES)})"]
    return " ".join(shown)
