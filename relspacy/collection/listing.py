"""Facts as a table for a terminal, written as they come."""

import re
import shutil
import textwrap
from collections.abc import Iterable
from itertools import chain, islice
from typing import TextIO

from rich.cells import cell_len

from relspacy.collection.dates import date_of
from relspacy.collection.fact import Fact

_SAMPLE = 200  # The rows from which the columns take their widths.
_WIDEST = 40
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Without the characters by which a document could move the cursor or break a row."""
    return _CONTROL.sub(" ", text)


def write_table(facts: Iterable[Fact], file: TextIO, *, dates: bool = False) -> None:
    """In a terminal the evidence is wrapped below its row; elsewhere a fact is one line."""
    rows = (_row(fact, dates) for fact in facts)
    first = list(islice(rows, _SAMPLE))
    if not first:
        return
    header = ["Date"] * dates + ["Document", "Head", "Relation", "Tail", "Score", "Evidence"]
    widths = [min(max(map(cell_len, cells)), _WIDEST) for cells in zip(header, *first, strict=True)]
    screen = shutil.get_terminal_size().columns if file.isatty() else None
    wrapper = textwrap.TextWrapper(screen or 80, initial_indent="    ", subsequent_indent="    ")
    last_evidence = header[-1]
    for *cells, evidence in chain([header], first, rows):
        line = "  ".join(
            cell + " " * (width - cell_len(cell))
            for cell, width in zip(cells, widths, strict=False)
        )
        if screen is None:
            file.write(f"{line}  {evidence}\n")
        elif evidence == last_evidence:
            file.write(f"{line.rstrip()}\n")
        else:
            file.write(f"{line.rstrip()}\n\x1b[2m{wrapper.fill(evidence)}\x1b[0m\n")
        last_evidence = evidence


def _row(fact: Fact, dates: bool) -> list[str]:
    score = "" if fact.score is None else f"{fact.score:.2f}"
    cells = [fact.document, fact.head, fact.full_label, fact.tail, score, fact.evidence]
    return list(map(printable, [date_of(fact.meta)] * dates + cells))
