"""Renames, merges and drops entity types and relation labels, as a config file says."""

import configparser
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, Field
from thinc.api import Config, ConfigValidationError

from relspacy.annotation.records import RelationRecord, Scope
from relspacy.errors import RelspacyError
from relspacy.formats.grouping import distinct_facts
from relspacy.formats.record import Record
from relspacy.formats.schema import parse
from relspacy.formats.source import Source, located

BUILT_IN = Path(__file__).parent / "mappings"


class Rule(BaseModel, extra="forbid"):
    """Gives `label` to the relations labelled `from` whose entities have these types."""

    label: str
    sources: frozenset[str] = Field(alias="from")
    head: frozenset[str] | None = None  # None: any type.
    tail: frozenset[str] | None = None
    subtype: str | None = None
    symmetric: bool | None = None  # None: as the relation was.
    reverse: frozenset[str] = frozenset()  # Labels that point the other way.

    def apply(self, relation: RelationRecord, types: dict[str, str]) -> RelationRecord | None:
        """The mapped relation, turned round if only then do its types fit."""
        if relation.label not in self.sources:
            return None
        ends = (relation.head, relation.tail)
        orders = (ends[::-1], ends) if relation.label in self.reverse else (ends, ends[::-1])
        for head, tail in orders:
            if _fits(types[head], self.head) and _fits(types[tail], self.tail):
                return relation._replace(
                    head=head,
                    label=self.label,
                    tail=tail,
                    subtype=self.subtype or relation.subtype,
                    symmetric=relation.symmetric if self.symmetric is None else self.symmetric,
                    premises=(),
                )
        return None


class Drop(BaseModel, extra="forbid"):
    types: frozenset[str] = frozenset()
    labels: frozenset[str] = frozenset()


class LabelMapping(BaseModel, extra="forbid"):
    """`entities` and `rules` drop what they do not list. Left out, they keep all as it is."""

    entities: dict[str, str] | None = None
    rules: dict[str, Rule] | None = None
    drop: Drop = Drop()

    def apply_to_all(self, records: Iterable[Record], skipped: Counter[str]) -> Iterator[Record]:
        """Raises if the mapping is for another corpus, so that no entity would be left."""
        types: set[str] = set()
        for record in records:
            types.update(entity.label for entity in record.entities or ())
            yield self.apply(record, skipped)
        if types and self.entities is not None and types.isdisjoint(self.entities):
            raise RelspacyError(
                f"The mapping keeps the entity types {', '.join(self.entities)}, and the corpus "
                f"has only {', '.join(sorted(types))}."
            )

    def apply(self, record: Record, skipped: Counter[str]) -> Record:
        if record.entities is None:
            return record
        entities = [entity for entity in record.entities if entity.label not in self.drop.types]
        if (names := self.entities) is not None:
            entities = [e._replace(label=names[e.label]) for e in entities if e.label in names]
        types = {entity.id: entity.label for entity in entities}
        facts = [r for r in record.relations or () if r.head in types and r.tail in types]
        mapped = [fact for fact in (self._map(fact, types) for fact in facts) if fact]
        relations = self._in_order(distinct_facts(mapped))
        skipped += {
            "entities that the mapping drops": len(record.entities) - len(entities),
            "relations that the mapping drops": len(record.relations or ()) - len(mapped),
            "relations that the mapping merges with another": len(mapped) - len(relations),
        }
        labels, pairs, complete = record.scope
        if labels is not None and self.rules is not None:
            rules = [rule for rule in self.rules.values() if rule.sources.intersection(labels)]
            labels = tuple(dict.fromkeys(rule.label for rule in rules))
        pairs = pairs and tuple(pair for pair in pairs if pair[0] in types and pair[1] in types)
        return replace(
            record,
            entities=entities,
            relations=None if record.relations is None else relations,
            scope=Scope(labels, pairs, complete),
        )

    def _map(self, fact: RelationRecord, types: dict[str, str]) -> RelationRecord | None:
        if fact.label in self.drop.labels:
            return None
        if self.rules is None:
            return fact._replace(premises=())
        return next(filter(None, (rule.apply(fact, types) for rule in self.rules.values())), None)

    def _in_order(self, relations: list[RelationRecord]) -> list[RelationRecord]:
        """By the order of the rules, so that a pair's first label is the one with priority."""
        labels = [rule.label for rule in (self.rules or {}).values()]
        return sorted(relations, key=lambda r: labels.index(r.label)) if labels else relations


def load_mapping(name_or_path: str | Path) -> LabelMapping:
    built_in = {path.stem: path for path in BUILT_IN.glob("*.cfg")}
    path = built_in.get(str(name_or_path), Path(name_or_path))
    if not path.is_file():
        raise RelspacyError(
            f"The mapping {str(name_or_path)!r} is no file, nor one of: {', '.join(built_in)}."
        )
    with located(path):
        try:
            config = Config().from_str(Source(path, "utf-8-sig", Counter()).text)
        except (ConfigValidationError, configparser.Error) as error:
            raise RelspacyError(" ".join(str(error).split())) from None
        return parse(LabelMapping, dict(config))


def _fits(entity_type: str, allowed: frozenset[str] | None) -> bool:
    return allowed is None or entity_type in allowed
