"""From plain text to relations, beside spaCy's smallest pipeline and beside Kindred."""

from importlib.metadata import version
from importlib.util import find_spec
from operator import attrgetter

import spacy

import relspacy
from benchmarks.speed.timing import Contender, one_by_one, piped, race, speed_row, speed_table
from benchmarks.speed.workload import PEER, Workload
from recipes.gum import read_gum
from relspacy.display.tables import Cell, Table

_TEXT = attrgetter("text")


def tables(workload: Workload) -> list[Table]:
    test, warm_up = workload.task.test, workload.task.training[0]
    articles = list(read_gum(workload.corpora, ("dev", "test")))[: workload.size(40)]
    rows = []
    for work, records, run in (
        ("nlp.pipe, Wikipedia", test, piped),
        ("nlp(text), GUM", articles, one_by_one),
        ("nlp(text), sentences", workload.sentences, one_by_one),
        ("nlp(text), one long document", workload.long_document, one_by_one),
    ):
        # Loaded afresh, as both keep what they have learned about the words of earlier texts.
        contenders = [Contender(_TEXT, run(nlp)) for nlp in (relspacy.load(), spacy.load(PEER))]
        rows.append(speed_row(work, records, PEER, race(records, warm_up, *contenders), 3))
    if find_spec("kindred") is None:
        return [speed_table("Plain text", rows, "Kindred is not installed, and was skipped.")]
    note = "Kindred is given the entities, and parses the text."
    return [speed_table("Plain text", [*rows, _kindred_row(workload)], note)]


def _kindred_row(workload: Workload) -> list[Cell]:
    from benchmarks.speed.kindred_peer import trained_kindred

    training, test = workload.task.training, workload.task.test
    ours = Contender(_TEXT, piped(relspacy.load()))
    seconds = race(test, training[0], ours, trained_kindred(training[: workload.size(100)]))
    return speed_row("nlp.pipe, Wikipedia", test, f"Kindred {version('kindred')}", seconds, 4)
