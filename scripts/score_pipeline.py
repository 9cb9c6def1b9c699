"""Scores a pipeline on given entities and, if it finds its own, on plain text."""

import argparse
import sys
from pathlib import Path

import spacy

from relspacy.display.report import Report
from relspacy.display.score_tables import label_table
from relspacy.display.tables import as_text
from relspacy.errors import RelspacyError
from relspacy.evaluation import evaluate
from relspacy.formats import read_records

REPORTS = {"report": True, "report-plain-text": False}  # Whether the entities are given.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("pipeline", "corpus", "output"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    nlp, records = spacy.load(given.pipeline), list(read_records(given.corpus))
    for name, given_entities in REPORTS.items():
        page, data = (given.output / f"{name}.{ending}" for ending in ("html", "json"))
        if not given_entities and not nlp.has_pipe("ner"):
            # An earlier run's reports would pass for this pipeline's.
            page.unlink(missing_ok=True)
            data.unlink(missing_ok=True)
            print("The pipeline has no ner, so it is not scored on plain text.")
            continue
        evaluation = evaluate(nlp, records, given_entities=given_entities, curves=True)
        report = Report(f"Evaluation on {given.corpus}", [(str(given.pipeline), evaluation)])
        report.write(page)
        report.write(data)
        print(f"{as_text([label_table(evaluation)])}The full report: {page}\n")


if __name__ == "__main__":
    try:
        main()
    except (RelspacyError, OSError) as error:
        sys.exit(f"Error: {error}")
