"""Tables of figures, as aligned text or as Markdown."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

Cell = str | int | float | None  # An int is a count, and a float a share, shown as a percentage.


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    groups: Sequence[str] = ()  # A heading over each column. Equal neighbours share one.
    is_confusion: bool = False  # Whether a page draws it as a heat map.

    @property
    def numeric(self) -> list[bool]:
        """Which columns align to the right."""
        return [
            any(isinstance(row[index], int | float) for row in self.rows)
            for index in range(len(self.columns))
        ]

    @property
    def spans(self) -> list[tuple[str, int]]:
        return [(group, len(list(columns))) for group, columns in groupby(self.groups)]


def cell_text(cell: Cell) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, str):
        # Users' text must not break a row or steer the terminal.
        return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", cell)
    return f"{cell:,}" if isinstance(cell, int) else f"{cell * 100:.1f}"


def as_text(tables: Iterable[Table]) -> str:
    return "\n\n".join(map(_text, tables)) + "\n"


def as_markdown(tables: Iterable[Table]) -> str:
    return "\n\n".join(map(_markdown, tables)) + "\n"


def _text(table: Table) -> str:
    rows = [[cell_text(cell) for cell in row] for row in (table.columns, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    headings, position = [], 0
    for group, span in table.spans:
        room = sum(widths[position : position + span]) + 2 * (span - 1)
        widths[position] += max(len(group) - room, 0)
        headings.append(group.rjust(room))
        position += span
    rows.insert(1, ["-" * width for width in widths])
    aligns = [str.rjust if is_numeric else str.ljust for is_numeric in table.numeric]
    body = [
        "  ".join(
            align(cell, width) for align, cell, width in zip(aligns, row, widths, strict=True)
        )
        for row in rows
    ]
    lines = [table.title, "  ".join(headings), *body, *textwrap.wrap(cell_text(table.note), 96)]
    return "\n".join(line.rstrip() for line in lines if line)


def _markdown(table: Table) -> str:
    def escaped(cell: Cell) -> str:
        return re.sub(r"([\\|`*_<\[&])", r"\\\1", cell_text(cell))

    groups = table.groups or [""] * len(table.columns)
    rows = [
        [escaped(" ".join(names).strip()) for names in zip(groups, table.columns, strict=True)],
        ["---:" if is_numeric else "---" for is_numeric in table.numeric],
        *([escaped(cell) for cell in row] for row in table.rows),
    ]
    body = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join(filter(None, [f"### {escaped(table.title)}", body, escaped(table.note)]))
