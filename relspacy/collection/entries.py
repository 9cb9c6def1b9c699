"""Reads the documents of one text, JSONL or CSV file, one at a time.

Bytes that are not in the encoding arrive as surrogates, so that they spoil one document alone.
"""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from relspacy.errors import RelspacyError
from relspacy.formats import Record
from relspacy.formats.jsonl import record_from_json
from relspacy.formats.source import shown

MAX_CHARACTERS = 1_000_000  # spaCy's own limit.
_LONGEST_CELL = 2**31 - 1
_HEADER_LINES = 20  # A title or a `sep=;` line may stand above the header.
_NO_DELIMITER = "\x1f"  # A spreadsheet of one column may leave commas and semicolons unquoted.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class Entry(NamedTuple):
    line: int | None  # None: the whole file.
    content: Record | RelspacyError


@dataclass(frozen=True)
class Fields:
    text: str = "text"
    id: str | None = None  # None: "id", where there is one.


def read_text(file: TextIO, start: str = "", *, is_markdown: bool = False) -> Iterator[Entry]:
    text = start + file.read(MAX_CHARACTERS + 1)
    _check_decoded(text, file)
    if len(text) > MAX_CHARACTERS:
        raise RelspacyError(f"a document may have up to {MAX_CHARACTERS:,} characters. Split it.")
    if is_markdown:
        from relspacy.collection.markdown import plain_text

        text = plain_text(text)
    yield Entry(None, Record(text))


def read_jsonl(
    file: TextIO, fields: Fields, skipped: Counter[str], start: str = ""
) -> Iterator[Entry]:
    for number, line in enumerate(chain([start] if start else [], file), 1):
        if not line.strip():
            continue
        try:
            _check_decoded(line, file)
            yield Entry(number, json_record(_parse(line), fields, skipped))
        except RelspacyError as error:
            if number == 1 and "\0" in line:  # UTF-16: every line would fail alike.
                raise
            if number == 1 and line.startswith("["):
                raise RelspacyError("a JSON list, not JSON lines. End its name in .json.") from None
            yield Entry(number, error)


def read_csv(file: TextIO, fields: Fields) -> Iterator[Entry]:
    csv.field_size_limit(_LONGEST_CELL)
    top = list(islice(file, _HEADER_LINES))
    above, delimiter = _find_header(top, fields.text, file)
    is_spaced = f"{delimiter} " in top[above]  # Typed by hand, as in `id, text`.
    reader = csv.reader(
        chain(top[above:], file), delimiter=delimiter, skipinitialspace=is_spaced, strict=True
    )
    line = above + 1
    try:
        names = _column_names(next(reader), fields, file)
        line = above + reader.line_num + 1
        for cells in reader:
            if any(map(str.strip, cells)):
                try:
                    _check_decoded("".join(cells), file)
                    yield Entry(line, _row_record(names, cells, fields))
                except RelspacyError as error:
                    yield Entry(line, error)
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise RelspacyError(
            f"line {line}: a quotation mark is unpaired ({error}), so the rows from here on were "
            'not read. Inside a quoted cell, write " as "".'
        ) from None


def _check_decoded(text: str, file: TextIO) -> None:
    if bad := _NOT_TEXT.search(text):
        raise RelspacyError(
            f"the byte {ord(bad[0]) & 0xFF:#04x} after {text[: bad.start()][-20:]!r} is not "
            f"{file.encoding.removesuffix('-sig')} text. Name the file's encoding with "
            "--encoding, such as cp1252 or utf-16."
        )


def _parse(line: str) -> Any:
    try:
        data = json.loads(line.removeprefix("\ufeff"))
        if "\\ud" in line or "\\uD" in line:
            json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise RelspacyError(f"not valid JSON: {error.msg}, at column {error.colno}") from None
    except UnicodeEncodeError as error:
        raise RelspacyError(f"{error.object[error.start]!r} is half of a character") from None
    except (ValueError, RecursionError) as error:
        raise RelspacyError(f"not readable as JSON: {error}") from None
    return data


def json_record(data: Any, fields: Fields, skipped: Counter[str]) -> Record:
    """The chosen fields get our names. Fields that had those names go to `meta`."""
    if not isinstance(data, dict):
        raise RelspacyError(f"expected a JSON object, got {shown(data)}")
    chosen = {"text": fields.text} | ({} if fields.id is None else {"id": fields.id})
    for ours, theirs in chosen.items():
        if theirs not in data:
            raise RelspacyError(
                f"no field is called {theirs!r}. The fields are {shown(list(data))}; "
                f"name one with --{ours}-field."
            )
    values = {ours: data[theirs] for ours, theirs in chosen.items()}
    rest = {key: value for key, value in data.items() if key not in chosen.values()}
    meta = rest.pop("meta", None) or {}
    if not isinstance(meta, dict):
        meta = {"meta": meta}
    displaced = {key: rest.pop(key) for key in chosen if key in rest}
    return record_from_json(rest | values | {"meta": meta | displaced}, skipped)


def _same_name(cell: str, name: str) -> bool:
    return cell.casefold().split() == name.casefold().split()


def _filled_cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return list(filter(None, cells))


def _find_header(lines: list[str], text_field: str, file: TextIO) -> tuple[int, str]:
    """How many lines stand above the one that names the text's column, and its delimiter."""
    for above, line in enumerate(lines):
        for delimiter in (_NO_DELIMITER, ",", ";", "\t", "|"):
            cells = _filled_cells(line, delimiter)
            if any(_same_name(cell, text_field) for cell in cells):
                # A title is narrower than the header. Below a real header, "text" is only a value.
                widths = (len(_filled_cells(title, delimiter)) for title in lines[:above])
                if all(width < max(len(cells), 2) for width in widths):
                    return above, delimiter
    first = "".join(lines[:1])
    _check_decoded(first, file)
    raise RelspacyError(
        f"no column is called {text_field!r}. The first line is {shown(first.strip())}; "
        "name the column of text with --text-field."
    )


def _column_names(header: list[str], fields: Fields, file: TextIO) -> list[str]:
    """The header, with the chosen fields spelt as they were asked for."""
    _check_decoded("".join(header), file)
    names = [cell.strip() for cell in header]
    for wanted in (fields.text, fields.id or "id"):
        if wanted not in names:
            names = [wanted if _same_name(name, wanted) else name for name in names]
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise RelspacyError(f"two columns are called {repeated[0]!r}. Rename one.")
    if fields.id is not None and fields.id not in names:
        raise RelspacyError(
            f"no column is called {fields.id!r}. The columns are {shown(names)}; "
            "name one with --id-field."
        )
    return names


def _row_record(names: list[str], cells: list[str], fields: Fields) -> Record:
    if any(map(str.strip, cells[len(names) :])) or any(names[len(cells) :]):
        raise RelspacyError(
            f"the row has {len(cells)} cells and the header {len(names)}. Put quotation marks "
            "around a cell that holds a delimiter or a line break."
        )
    meta = {
        name or f"column {number}": cell
        for number, (name, cell) in enumerate(zip(names, cells, strict=False), 1)
        if name or cell.strip()
    }
    text, document_id = meta[fields.text], meta.pop(fields.id or "id", "").strip()
    meta.pop(fields.text, None)
    return Record(text, document_id or None, meta=meta)
