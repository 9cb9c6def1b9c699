"""The five relations from Re-DocRED's test documents as text alone, by front end."""

import sys

import spacy

import relspacy
from benchmarks.datasets import Datasets, dataset_parser
from relspacy.display.tables import Table, as_text
from relspacy.evaluation import plain_text_scores, predict

BUNDLED = "bundled"
FRONT_ENDS = (BUNDLED, "en_core_web_sm", "en_core_web_lg")


def main() -> None:
    parser = dataset_parser(__doc__)
    parser.add_argument("front_ends", nargs="*", default=FRONT_ENDS, help="spaCy pipelines")
    arguments = parser.parse_args()
    test = Datasets(arguments.corpora, arguments.sample).five_relations().test
    rows = []
    for name in arguments.front_ends:
        if name != BUNDLED and not spacy.util.is_package(name):
            print(f"Skipped {name}: run `python -m spacy download {name}`.", file=sys.stderr)
            continue
        nlp = relspacy.load(None if name == BUNDLED else name)
        rows.append([name, *plain_text_scores(test, predict(nlp, test, given_entities=False))])
    title = f"Five relations from plain text (predicted entities, {len(test)} documents)"
    print(as_text([Table(title, ["Front end", "Precision", "Recall", "F1"], rows)]), end="")


if __name__ == "__main__":
    main()
