"""Converts a corpus in any format into train.jsonl and test.jsonl, split by document."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from relspacy.cli.options import DEFAULT_ENCODING, report_skipped
from relspacy.errors import RelspacyError
from relspacy.evaluation.runs import split_annotated, split_folds
from relspacy.formats import ReadOptions, Record, read_records, write_records

FOLDS = 5  # One of them is the test set.


def split(
    corpus: Path, test: str, train_only: str, options: ReadOptions, skipped: Counter[str]
) -> tuple[list[Record], list[Record]]:
    records, unannotated = split_annotated(read_records(corpus, options, skipped))
    skipped["documents not annotated for relations"] += unannotated
    if test:
        held_out = list(read_records(test, options, skipped))
        texts = {record.text for record in held_out}
        training = [record for record in records if record.text not in texts]
        skipped["training documents that are also in the test set"] += len(records) - len(training)
        return training, held_out
    extra = corpus / train_only
    texts = (
        {r.text for r in read_records(extra, options)} if train_only and extra.exists() else set()
    )
    training, held_out = next(split_folds([r for r in records if r.text not in texts], FOLDS))
    return training + [record for record in records if record.text in texts], held_out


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
    parts = split(given.corpus, given.test, given.train_only, options, skipped)
    report_skipped(skipped)
    for name, records in zip(("train.jsonl", "test.jsonl"), parts, strict=True):
        write_records(records, given.output / name)
        print(f"{given.output / name}: {len(records):,} documents")


if __name__ == "__main__":
    try:
        main()
    except (RelspacyError, OSError) as error:
        sys.exit(f"Error: {error}")
