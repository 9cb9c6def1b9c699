"""Joins entities that are one, and facts that are one."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

from relspacy.annotation.records import EntityRecord, RelationRecord
from relspacy.formats.record import Record


def commonest(labels: Iterable[str]) -> str:
    """The most common label; the first on a tie."""
    counts = Counter(labels)
    return max(counts, key=counts.__getitem__)


def distinct_facts(relations: Iterable[RelationRecord]) -> list[RelationRecord]:
    """Each fact once, with the evidence of all its copies."""
    facts: dict[tuple[str | None, ...], RelationRecord] = {}
    for relation in relations:
        ends = (relation.head, relation.tail)
        key = (relation.label, relation.subtype, *(sorted(ends) if relation.symmetric else ends))
        if first := facts.get(key):
            evidence = tuple(dict.fromkeys(first.evidence + relation.evidence))
            relation = first._replace(evidence=evidence)
        facts[key] = relation
    return list(facts.values())


def join_by_label(record: Record, labels: Collection[str], skipped: Counter[str]) -> Record:
    """Read the relations with these labels as co-reference."""
    links = [(r.head, r.tail) for r in record.relations or () if r.label in labels]
    if not links:
        return record
    others = [relation for relation in record.relations or () if relation.label not in labels]
    return join_entities(replace(record, relations=others), links, skipped)


def join_entities(record: Record, links: list[tuple[str, str]], skipped: Counter[str]) -> Record:
    """Make one entity of those that links connect. It has the id of the first."""
    if not links or not record.entities:
        return record
    from networkx.utils import UnionFind

    sets = UnionFind()
    for link in links:
        sets.union(*link)
    groups: dict[str, list[EntityRecord]] = {}
    for entity in record.entities:
        groups.setdefault(sets[entity.id], []).append(entity)
    ids = {entity.id: group[0].id for group in groups.values() for entity in group}
    relations = distinct_facts(
        r._replace(
            head=ids[r.head],
            tail=ids[r.tail],
            premises=tuple((ids[head], label, ids[tail]) for head, label, tail in r.premises),
        )
        for r in record.relations or ()
    )
    if repeats := len(record.relations or ()) - len(relations):
        skipped["repeats of a relation between the same two entities"] += repeats
    pairs = record.scope.pairs and tuple(
        (ids[one], ids[other]) for one, other in record.scope.pairs
    )
    return replace(
        record,
        entities=[_joined(group, skipped) for group in groups.values()],
        relations=None if record.relations is None else relations,
        scope=record.scope._replace(pairs=pairs),
    )


def _joined(group: list[EntityRecord], skipped: Counter[str]) -> EntityRecord:
    label = commonest(entity.label for entity in group for _ in entity.mentions)
    if retyped := sum(len(entity.mentions) for entity in group if entity.label != label):
        skipped["types of mentions that differ from their entity's"] += retyped
    mentions = tuple(sorted(mention for entity in group for mention in entity.mentions))
    name = next((entity.name for entity in group if entity.name), None)
    return EntityRecord(group[0].id, label, mentions, name)
