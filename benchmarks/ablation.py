"""What each part of the default classifier is worth, by cross-validation on the five relations.

It uses the 500 training documents only.
"""

from functools import partial
from typing import Any

import spacy

from benchmarks.datasets import Datasets, dataset_parser
from relspacy.display.tables import Table, as_markdown
from relspacy.evaluation import cross_validate
from relspacy.features import templates
from relspacy.features.context import PairContext
from relspacy.formats import Record
from relspacy.training import train_on_records

FOLDS = 3


@spacy.registry.misc("benchmarks.ContextWithout.v1")
def context_without(group: str) -> PairContext:
    kept = [x for name, found in templates.GROUPS.items() if name != group for x in found]
    return PairContext(kept, templates.BAGS[: 1 if group == "bags" else None], {})


def _without(group: str) -> dict[str, Any]:
    return {"features": {"context": {"@misc": "benchmarks.ContextWithout.v1", "group": group}}}


VARIANTS: dict[str, dict[str, Any]] = {
    "The default": {},
    "No word vectors": {"features": {"vectors": None}},
    "No features of the names themselves": _without("names"),
    "No distances, lists or rivals": _without("structure"),
    "No words at fixed places, or phrases": _without("words"),
    "One bag of words in place of eleven": _without("bags"),
    "No rules": {"rules": False},
    "A threshold of 0.5": {"threshold": 0.5},
}


def _train(settings: dict[str, Any], records: list[Record]) -> spacy.Language:
    config = {"relation_classifier": settings}
    return train_on_records({"redocred": records}, config=config, ner="none")


def main() -> None:
    arguments = dataset_parser(__doc__).parse_args()
    records = Datasets(arguments.corpora, arguments.sample).five_relations().training
    rows = [
        [name, cross_validate(partial(_train, settings), records, FOLDS).confusion.micro.f1]
        for name, settings in VARIANTS.items()
    ]
    print(as_markdown([Table(f"{FOLDS}-fold cross-validation", ["Variant", "F1"], rows)]))


if __name__ == "__main__":
    main()
