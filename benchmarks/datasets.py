"""The benchmarks' training and test sets."""

import argparse
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from relspacy.annotation.records import Scope
from relspacy.evaluation.pairs import SentencePairs
from relspacy.formats import Record, read_records
from relspacy.formats.mapping import load_mapping

FILES = {
    "redocred": ("dev_revised.json", "test_revised.json"),
    "semeval2010-task8": ("TRAIN_FILE.TXT", "TEST_FILE_FULL.TXT"),
    "bc5cdr": ("CDR_DevelopmentSet.PubTator.txt", "CDR_TestSet.PubTator.txt"),
}
IN_BOTH_DOCREDS = "Lark Force"


class Task(NamedTuple):
    sources: dict[str, list[Record]]
    test: list[Record]

    @property
    def training(self) -> list[Record]:
        return [record for records in self.sources.values() for record in records]


@dataclass(frozen=True)
class Datasets:
    """With `sample`, that many training documents train and as many others test, so that a trial
    run never opens a test set."""

    folder: Path
    sample: int | None = None

    def published(self, name: str) -> Task:
        training, test = (self.folder / name / file for file in FILES[name])
        if self.sample is None:
            return Task({name: list(read_records(training))}, list(read_records(test)))
        records = list(islice(read_records(training), 2 * self.sample))
        return Task({name: records[::2]}, records[1::2])

    def redocred(self, *, with_docred: bool = False) -> Task:
        task = self.published("redocred")
        if with_docred:
            records = read_records(self.folder / "docred/train_annotated.json.gz")
            task.sources["docred"] = [
                replace(record, scope=Scope(complete=False))
                for record in islice(records, self.sample)
                if record.id != IN_BOTH_DOCREDS
            ]
        return task

    def five_relations(self, *, with_docred: bool = False, subtypes: bool = False) -> Task:
        """With `subtypes`, each fact keeps its Wikidata property as its subtype."""
        mapping = load_mapping("five-relations")

        def mapped(record: Record) -> Record:
            if subtypes:
                relations = [r._replace(subtype=r.label) for r in record.relations or ()]
                record = replace(record, relations=relations)
            return mapping.apply(record, Counter())

        sources, test = self.redocred(with_docred=with_docred)
        return Task(
            {name: [_within_sentences(mapped(r)) for r in rs] for name, rs in sources.items()},
            [mapped(record) for record in test],
        )


def dataset_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--corpora", type=Path, required=True, help="see benchmarks.assets")
    parser.add_argument("--sample", type=int, help="a trial on this many training documents")
    return parser


def _within_sentences(record: Record) -> Record:
    pairs = SentencePairs(record)
    relations = [r for r in record.relations or () if frozenset((r.head, r.tail)) in pairs]
    return replace(record, relations=relations)
