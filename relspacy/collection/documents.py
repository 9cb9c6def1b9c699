"""A collection as analysts have one: folders of text files, JSONL, CSV, or standard input."""

import codecs
import gzip
import os
import re
import sqlite3
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TextIO

from relspacy.collection.entries import Entry, Fields, json_record, read_csv, read_jsonl, read_text
from relspacy.errors import RelspacyError
from relspacy.files import check_writable
from relspacy.formats import ReadOptions, Record, read_records
from relspacy.formats.reading import READERS
from relspacy.formats.source import Source

STDIN = Path("-")
TEXT, JSONL, CSV, CORPUS = "text", "jsonl", "csv", "corpus"
_KINDS = {
    **dict.fromkeys((".txt", ".text", ".md"), TEXT),
    **dict.fromkeys((".jsonl", ".ndjson"), JSONL),
    **dict.fromkeys((".csv", ".tsv"), CSV),
}
_NOTES = ("readme", "license", "licence")


class Failure(NamedTuple):
    """A document that could not be read or annotated."""

    where: str
    cause: str

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


class File(NamedTuple):
    path: Path
    name: str  # Its path under the input folder, from which its documents' ids are made.
    kind: str


class Collection:
    """Iterating gives each document as a `Record` with a unique id, or as a `Failure`.

    A folder gives its text files; if it has none, its JSONL and CSV files; if it has none of
    those, it is read as a corpus. `skipped` counts the files left out, by their ending.
    """

    def __init__(
        self,
        *inputs: str | Path,
        text_field: str = "text",
        id_field: str | None = None,
        format: str | None = None,
        encoding: str = "utf-8-sig",
    ) -> None:
        self.inputs = list(map(Path, inputs))
        self.fields = Fields(text_field, id_field)
        self.format, self.encoding = format, encoding
        self.skipped: Counter[str] = Counter()
        for path in self.inputs:
            if path != STDIN and not path.exists():
                raise RelspacyError(f"{path}: no such file or folder")
        if format not in (None, TEXT, CSV, *READERS):
            raise RelspacyError(f"{format!r} is not one of {', '.join((TEXT, CSV, *READERS))}.")
        try:
            codecs.lookup(encoding)
        except LookupError:
            raise RelspacyError(f"There is no encoding called {encoding!r}.") from None

    def __iter__(self) -> Iterator[Record | Failure]:
        # A nameless database spills to disk, so memory stays flat however many ids there are.
        with closing(sqlite3.connect("", check_same_thread=False)) as seen:
            seen.execute("CREATE TABLE ids (id PRIMARY KEY, place) WITHOUT ROWID")
            self.skipped.clear()
            for file in self.files(self.skipped):
                for place, item in self._documents(file):
                    yield item if isinstance(item, Failure) else _unless_seen(seen, place, item)

    def files(self, skipped: Counter[str] | None = None) -> Iterator[File]:
        named = [path.absolute() for path in self.inputs if path != STDIN and not path.is_dir()]
        parent = os.path.commonpath([path.parent for path in named]) if named else ""
        for path in self.inputs:
            if path == STDIN:
                yield File(path, "stdin", self._kind(path))
            elif path.is_dir():
                yield from self._folder(path, Counter() if skipped is None else skipped)
            else:
                yield File(path, path.absolute().relative_to(parent).as_posix(), self._kind(path))

    def count(self) -> int | None:
        """How many documents there are, if that is known without reading them."""
        kinds = Counter(file.kind for file in self.files())
        return kinds[TEXT] if kinds.keys() == {TEXT} and STDIN not in self.inputs else None

    def refuse_overwriting(self, output: Path) -> None:
        check_writable(output)
        if output.is_dir():
            raise RelspacyError(f"The output {output} is a folder. Name a file.")
        if output.exists() and any(
            file.path.exists() and output.samefile(file.path) for file in self.files()
        ):
            raise RelspacyError(f"{output} is one of the inputs. Name another output.")

    def _kind(self, path: Path) -> str:
        if self.format is not None:
            return self.format if self.format in (TEXT, JSONL, CSV) else CORPUS
        return _KINDS.get(_ending(path), CORPUS if _ending(path) else TEXT)

    def _folder(self, folder: Path, skipped: Counter[str]) -> Iterator[File]:
        kinds = self._kinds_in(folder)
        if not kinds:
            yield File(folder, folder.resolve().name, CORPUS)
            return
        for path in _walk(folder, skipped):
            if (kind := _KINDS.get(_ending(path))) in kinds:
                yield File(path, path.relative_to(folder).as_posix(), kind)
            elif path.is_dir():  # One that may not be listed. Opening it gives the failure.
                yield File(path, path.name, TEXT)
            else:
                skipped[f"{_ending(path)} files" if _ending(path) else "files with no ending"] += 1

    def _kinds_in(self, folder: Path) -> set[str]:
        if self.format is not None:
            return {self.format} & {TEXT, JSONL, CSV}
        found = set()
        for path in _walk(folder, Counter()):
            kind = _KINDS.get(_ending(path))
            if kind == TEXT and path.stem.lower() not in _NOTES:
                return {TEXT}
            found.add(kind)
        return {JSONL, CSV} if found & {JSONL, CSV} else set()

    def _documents(self, file: File) -> Iterator[tuple[str, Record | Failure]]:
        where = "standard input" if file.path == STDIN else _printable(str(file.path))
        try:
            for line, content in self._entries(file):
                place = where if line is None else f"{where}:{line}"
                if isinstance(content, RelspacyError):
                    yield place, Failure(place, str(content))
                else:
                    name = _printable(file.name) + ("" if line is None else f":{line}")
                    yield place, content if content.id else replace(content, id=name)
        except (RelspacyError, OSError, EOFError, UnicodeError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or str(error).removeprefix(f"{file.path}: ")
            yield where, Failure(where, _printable(cause))

    def _entries(self, file: File) -> Iterator[Entry]:
        if file.kind == CORPUS and _ending(file.path) == ".json" and self.fields != Fields():
            items = Source(file.path, self.encoding, self.skipped).json_items
            for number, (_, data) in enumerate(items, 1):
                yield Entry(number, json_record(data, self.fields, self.skipped))
            return
        if file.kind == CORPUS:
            options = ReadOptions(self.format, self.encoding)
            for number, record in enumerate(read_records(file.path, options, self.skipped), 1):
                yield Entry(number, record)
            return
        with self._open(file.path) as stream:
            kind, start = file.kind, ""
            if self.format is None and not _ending(file.path):
                # A pipe has no ending to go by.
                start = stream.readline()
                kind = JSONL if re.match(r'\s*\{\s*"', start) else TEXT
            if kind == CSV:
                yield from read_csv(stream, self.fields)
            elif kind == JSONL:
                yield from read_jsonl(stream, self.fields, self.skipped, start)
            else:
                is_markdown = self.format is None and _ending(file.path) == ".md"
                yield from read_text(stream, start, is_markdown=is_markdown)

    def _open(self, path: Path) -> TextIO:
        encoding, errors = self.encoding, "surrogateescape"
        if path == STDIN:
            return open(sys.stdin.fileno(), encoding=encoding, errors=errors, closefd=False)
        if path.suffix.lower() == ".gz":
            return gzip.open(path, "rt", encoding=encoding, errors=errors)
        return path.open(encoding=encoding, errors=errors)


def _ending(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() == ".gz" else path).suffix.lower()


def _printable(name: str) -> str:
    """A file's name may hold bytes that are no characters."""
    return name.encode(errors="backslashreplace").decode()


def _walk(folder: Path, skipped: Counter[str], above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """In order of name, and through links, unless they lead back up."""
    if (real := folder.resolve()) in above:
        return
    try:
        with os.scandir(folder) as entries:
            names = sorted((entry.name, entry.is_dir()) for entry in entries)
    except PermissionError:
        yield folder
        return
    for name, is_folder in names:
        if name.startswith("."):
            skipped["hidden files and folders"] += 1
        elif is_folder:
            yield from _walk(folder / name, skipped, (*above, real))
        else:
            yield folder / name


def _unless_seen(seen: sqlite3.Connection, place: str, record: Record) -> Record | Failure:
    if seen.execute("INSERT OR IGNORE INTO ids VALUES (?, ?)", (record.id, place)).rowcount:
        return record
    (first,) = seen.execute("SELECT place FROM ids WHERE id = ?", (record.id,)).fetchone()
    return Failure(place, f"duplicate id {record.id!r}, already used by {first}")
