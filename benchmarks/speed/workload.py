"""The documents and models that the parts of the benchmark share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from spacy.language import Language

from benchmarks.datasets import Datasets, Task
from benchmarks.speed.timing import timed
from relspacy.annotation.records import EntityRecord, RelationRecord
from relspacy.formats import Record
from relspacy.training import train_on_records

PEER = "en_core_web_sm"


@dataclass
class Workload:
    corpora: Path
    scratch: Path
    quick: bool

    def size(self, full: int) -> int:
        return max(full // 10, 1) if self.quick else full

    @cached_property
    def task(self) -> Task:
        """The five-relation benchmark: 500 documents to train on, and 500 others."""
        return Datasets(self.corpora, self.size(500) if self.quick else None).five_relations()

    @cached_property
    def default_training(self) -> tuple[float, Language]:
        sources = self.task.sources
        return timed(lambda: train_on_records(sources, ner="none"))

    @cached_property
    def sentences(self) -> list[Record]:
        """Each test document's first sentence, with its entities."""
        return [_first_sentence(record) for record in self.task.test]

    @cached_property
    def long_document(self) -> list[Record]:
        return [joined(self.task.test[: self.size(100)])]


def joined(records: Sequence[Record]) -> Record:
    """One document with the entities and relations of them all."""
    entities: list[EntityRecord] = []
    relations: list[RelationRecord] = []
    shift = 0
    for number, record in enumerate(records):
        for entity in record.entities or ():
            moved = (m._replace(start=m.start + shift, end=m.end + shift) for m in entity.mentions)
            entities.append(entity._replace(id=f"{number}:{entity.id}", mentions=tuple(moved)))
        relations += [
            r._replace(head=f"{number}:{r.head}", tail=f"{number}:{r.tail}", evidence=())
            for r in record.relations or ()
        ]
        shift += len(record.text) + 2
    return Record("\n\n".join(record.text for record in records), None, entities, relations)


def _first_sentence(record: Record) -> Record:
    _, end = (record.sentences or [])[0]
    entities = [
        entity._replace(mentions=mentions)
        for entity in record.entities or ()
        if (mentions := tuple(m for m in entity.mentions if m.end <= end))
    ]
    return Record(record.text[:end], record.id, entities)
