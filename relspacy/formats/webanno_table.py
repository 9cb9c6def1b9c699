"""The layout of a WebAnno TSV 3 file: its layers, its text, and a row for each token."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from relspacy.annotation.records import Offsets
from relspacy.errors import RelspacyError
from relspacy.formats.checks import same_words
from relspacy.formats.offsets import Layout, code_points, fitting_ruler, utf16
from relspacy.formats.source import Source, located, shown

_LAYER = re.compile(r"#T_(SP|CH|RL)=(.+)")
_ROW = re.compile(r"(\d+-\d+(?:\.\d+)?)\t(\d{1,12})-(\d{1,12})\t([^\t]*)(?:\t(.*))?")
_ESCAPES = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}


class Layer(NamedTuple):
    kind: str  # SP for spans, CH for chains, RL for relations.
    name: str
    features: list[str]
    columns: slice


class Row(NamedTuple):
    where: str
    address: str  # "2-3" is the third token of the second sentence; "2-3.1" a part of it.
    start: int
    end: int
    word: str
    cells: list[str]


@dataclass
class Table:
    text: str = ""
    layers: list[Layer] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    tokens: list[Offsets] = field(default_factory=list)
    sentences: list[Offsets] = field(default_factory=list)


def unescaped(value: str) -> str:
    return re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), value) if "\\" in value else value


def read_table(source: Source) -> Table:
    """The file's rows, with their offsets in code points."""
    table, width = Table(), 0
    sentences: list[tuple[str, list[str], list[Row]]] = []
    for where, line in source.lines():
        if row := _ROW.fullmatch(line):
            cells = row[5].rstrip().split("\t") if row[5] and row[5].strip() else []
            if not sentences:
                raise RelspacyError(f"{where}: a token comes before the first #Text line")
            if len(cells) != width:
                raise RelspacyError(
                    f"{where}: the header declares {width} columns, got {shown(cells)}"
                )
            sentences[-1][2].append(Row(where, row[1], int(row[2]), int(row[3]), row[4], cells))
        elif line.startswith("#Text="):
            if not sentences or sentences[-1][2]:
                sentences.append((where, [], []))
            sentences[-1][1].append(unescaped(line.removeprefix("#Text=")))
        elif (layer := _LAYER.fullmatch(line.rstrip())) and not sentences:
            name, *features = layer[2].rstrip("|").split("|")
            columns = slice(width, width + max(len(features), 1))
            table.layers.append(Layer(layer[1], name, features, columns))
            width = columns.stop
        elif not line.startswith("#"):
            raise RelspacyError(f"{where}: expected a token's row, got {shown(line)}")
    layout = Layout()
    for where, lines, rows in sentences:
        _add_sentence(table, layout, where, "\n".join(lines), rows)
    table.text = layout.text
    return table


def _add_sentence(table: Table, layout: Layout, where: str, text: str, rows: list[Row]) -> None:
    if not rows:
        raise RelspacyError(f"{where}: the sentence {shown(text)} has no tokens")
    first = rows[0].start - (len(text) - len(text.lstrip()))
    quotes = [(row.start - first, row.end - first, unescaped(row.word)) for row in rows]
    at = fitting_ruler(text, quotes, (utf16, code_points))
    origin = layout.place(text, first, len(text.encode("utf-16-le")) // 2)
    last = 0
    for row, (start, end, word) in zip(rows, quotes, strict=True):
        start, end = at(start), at(end)
        found = text[start:end] if 0 <= start <= end <= len(text) else None
        if found is None or not (same_words(found, word) or found == row.word):
            with located(row.where):
                raise RelspacyError(
                    f"the token {shown(row.word)} does not match the text at {row.start}-{row.end}"
                )
        table.rows.append(row._replace(start=origin + start, end=origin + end))
        if "." not in row.address and start < end:
            table.tokens.append((origin + start, origin + end))
            last = end
    if text[last:].strip():
        raise RelspacyError(f"{where}: the sentence has no tokens for {shown(text[last:].strip())}")
    if text:
        table.sentences.append((origin, origin + len(text)))
