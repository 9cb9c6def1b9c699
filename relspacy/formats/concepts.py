"""Entities from concept ids, as PubTator and BioC give them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from relspacy.annotation.records import EntityRecord, MentionRecord, RelationRecord
from relspacy.formats.grouping import commonest

_NO_CONCEPT = ("", "-", "-1", "None")
_VARIANT = re.compile(r"\|(SUB|DEL|INS|INDEL|DUP|FS|Allele)\|")  # tmVar's ids hold bars.


class ConceptMention(NamedTuple):
    start: int
    end: int
    label: str
    concepts: str  # Ids, split by "|" or ",".


class Concepts:
    """One entity for each concept id, and one for each mention that has none."""

    def __init__(self, mentions: Iterable[ConceptMention], related: set[str]) -> None:
        """An id among the `related` ones is never split."""
        groups: dict[tuple[str, str], list[ConceptMention]] = {}
        keys_by_mention = []
        for number, mention in enumerate(mentions):
            # A bare number is an id only within its type: gene 9606 is not species 9606.
            keys = [(c, mention.label * c.isdigit()) for c in _split(mention.concepts, related)]
            keys = keys or [(f"mention-{number + 1}", "")]
            keys_by_mention.append(keys)
            for key in keys:
                groups.setdefault(key, []).append(mention)
        uses = Counter(concept for concept, _ in groups)
        ids = {key: key[0] if uses[key[0]] == 1 else f"{key[1]}:{key[0]}" for key in groups}
        self._uses = uses
        self.ids_by_mention = [[ids[key] for key in keys] for keys in keys_by_mention]
        self.entities = [
            EntityRecord(
                ids[key],
                commonest([mention.label for mention in group]),
                tuple(sorted(MentionRecord(mention.start, mention.end) for mention in group)),
            )
            for key, group in groups.items()
        ]

    def relations(
        self, facts: Iterable[RelationRecord], skipped: Counter[str]
    ) -> list[RelationRecord]:
        """The facts between mentioned concepts. Curated databases give others too."""
        kept = []
        for fact in facts:
            uses = self._uses[fact.head], self._uses[fact.tail]
            if uses == (1, 1):
                kept.append(fact)
            elif 0 in uses:
                skipped["relations of a concept that the text does not mention"] += 1
            else:
                skipped["relations of a number that is the id of two types of concept"] += 1
        return kept


def _split(concepts: str, related: set[str]) -> list[str]:
    is_one = concepts in related or _VARIANT.search(concepts)
    parts = [concepts] if is_one else re.split(r"[|,]", concepts)
    return [part for part in dict.fromkeys(map(str.strip, parts)) if part not in _NO_CONCEPT]
