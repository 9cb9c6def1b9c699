"""The thesis's instances: the unordered pairs of entities that share a sentence."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

from relspacy.annotation.records import Offsets
from relspacy.formats.record import Record

Pair = frozenset[str]


class SentencePairs:
    """A record's same-sentence pairs, within its scope. They are never listed, as a sentence
    with thousands of names has millions."""

    def __init__(self, record: Record, sentences: Sequence[Offsets] | None = None) -> None:
        """`sentences` serves if the record has none. Failing both, the text is one sentence."""
        self.sentences = sorted(record.sentences or sentences or [(0, len(record.text))])
        self._later_starts = [start for start, _ in self.sentences[1:]]
        self.places = {
            entity.id: {self._index(mention.start) for mention in entity.mentions}
            for entity in record.entities or ()
        }
        listed = record.scope.pairs
        self.scope = None if listed is None else set(map(frozenset, listed))

    def _index(self, position: int) -> int:
        return bisect_right(self._later_starts, position)

    def sentence_at(self, position: int) -> Offsets:
        return self.sentences[self._index(position)]

    def shared(self, pair: Pair) -> list[Offsets]:
        """The sentences that mention both entities."""
        if len(pair) != 2:
            return []
        first, second = (self.places.get(entity_id, set()) for entity_id in pair)
        return [self.sentences[index] for index in sorted(first & second)]

    def in_scope(self, pair: Pair) -> bool:
        return self.scope is None or pair in self.scope

    def __contains__(self, pair: Pair) -> bool:
        return self.in_scope(pair) and bool(self.shared(pair))

    def __len__(self) -> int:
        if self.scope is not None:
            return sum(pair in self for pair in self.scope)
        members: dict[int, int] = defaultdict(int)  # A bit for each entity in a sentence.
        for bit, places in enumerate(self.places.values()):
            for index in places:
                members[index] |= 1 << bit
        company = (reduce(or_, (members[i] for i in places)) for places in self.places.values())
        return sum(entities.bit_count() - 1 for entities in company) // 2
