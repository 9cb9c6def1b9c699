"""The annotated relations of a batch, as arrays."""

from collections.abc import Sequence

import numpy as np

from relspacy.annotation import store
from relspacy.annotation.records import RelationRecord
from relspacy.features.batch import Batch
from relspacy.features.candidates import pair_code


class Facts:
    """`head` and `tail` number the batch's entities, and `label` the given labels."""

    def __init__(self, batch: Batch, labels: Sequence[str]) -> None:
        self.records: list[RelationRecord] = []
        label_numbers = {label: number for number, label in enumerate(labels)}
        rows = []
        for number, doc in enumerate(batch.docs):
            entities = entity_numbers(batch, number)
            for record in store.read_relations(doc):
                if record.head != record.tail:
                    self.records.append(record)
                    rows.append(
                        (entities[record.head], label_numbers[record.label], entities[record.tail])
                    )
        self.head, self.label, self.tail = np.array(rows, dtype=np.int64).reshape(-1, 3).T
        self.pair_code = pair_code(self.head, self.tail)

    def __len__(self) -> int:
        return len(self.records)


def entity_numbers(batch: Batch, doc_number: int) -> dict[str, int]:
    start, end = batch.entity_edges[doc_number : doc_number + 2].tolist()
    return dict(zip(batch.entity_ids[start:end], range(start, end), strict=True))
