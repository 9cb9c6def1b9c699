"""Converts a corpus in any format into train.jsonl and test.jsonl, split by document.

experiment.jsonl is the training set without the train-only subfolder: like the thesis's, the
experiments train and test on one kind of text.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from relspacy.cli.options import DEFAULT_ENCODING, report_skipped
from relspacy.errors import RelspacyError
from relspacy.evaluation.runs import split_annotated, split_folds
from relspacy.formats import ReadOptions, Record, read_records, write_records

FOLDS = 5  # One of them is the test set.


class Split(NamedTuple):
    training: list[Record]
    train_only: list[Record]
    test: list[Record]


def split(
    corpus: Path, test: str, train_only: str, options: ReadOptions, skipped: Counter[str]
) -> Split:
    records, unannotated = split_annotated(read_records(corpus, options, skipped))
    skipped["documents not annotated for relations"] += unannotated
    held_out = list(read_records(test, options, skipped)) if test else []
    shared, records = _among(records, held_out)
    skipped["training documents that are also in the test set"] += len(shared)
    has_extra = train_only and (corpus / train_only).exists()
    extra, records = _among(
        records, read_records(corpus / train_only, options) if has_extra else []
    )
    if not test:
        records, held_out = next(split_folds(records, FOLDS))
    return Split(records, extra, held_out)


def _among(records: list[Record], others: Iterable[Record]) -> tuple[list[Record], list[Record]]:
    """The records whose text is among the others', and the rest."""
    texts = {record.text for record in others}
    return [r for r in records if r.text in texts], [r for r in records if r.text not in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--test", default="", help="a test set (default: a fifth of the corpus)")
    parser.add_argument("--train-only", default="", help="a subfolder that is never tested on")
    parser.add_argument("--encoding", default=DEFAULT_ENCODING)
    for option in ("--format", "--mapping", "--coref-label"):
        parser.add_argument(option, type=lambda value: value or None)
    given = parser.parse_args()
    options = ReadOptions(given.format, given.encoding, given.mapping, given.coref_label)
    skipped: Counter[str] = Counter()
    training, train_only, test = split(given.corpus, given.test, given.train_only, options, skipped)
    report_skipped(skipped)
    files = {"train.jsonl": training + train_only, "experiment.jsonl": training, "test.jsonl": test}
    for name, records in files.items():
        write_records(records, given.output / name)
        print(f"{given.output / name}: {len(records):,} documents")


if __name__ == "__main__":
    try:
        main()
    except (RelspacyError, OSError) as error:
        sys.exit(f"Error: {error}")
