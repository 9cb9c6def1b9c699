"""An input file as the readers see it, and the errors that point into it."""

import gzip
import os
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from relspacy.errors import RelspacyError

LINE_END = re.compile(r"\r*\n|\r")  # str.splitlines also breaks at characters that text may hold.
_START = 8192


@dataclass(frozen=True)
class ReadOptions:
    """How to read a corpus."""

    format: str | None = None  # None: recognise each file's own.
    encoding: str = "utf-8-sig"
    mapping: str | Path | None = None  # A built-in name, or a .cfg file.
    coref_label: str | None = None  # Relations with this label mean "the same entity".


class located:
    """Put `where` in front of the message of any error raised inside.

    Readers enter it for every line, which `contextlib.contextmanager` would make slow.
    """

    def __init__(self, where: object) -> None:
        self.where = where

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, RelspacyError):
            raise RelspacyError(f"{self.where}: {error}") from None


def shown(value: object) -> str:
    """A value, short enough for a message."""
    written = repr(value)
    return written if len(written) <= 80 else written[:77] + "..."


class Folder:
    """The files under the path that a user named, and those of them that a reader has opened."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.used: set[Path] = set()
        self._listings: dict[Path, dict[str, Path]] = {}

    def files(self) -> list[Path]:
        """All but the hidden ones, in order of name."""
        files = []
        for parent, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
            files += [Path(parent, name) for name in names if not name.startswith(".")]
        return sorted(files)

    def find(self, folder: Path, name: str) -> Path | None:
        """The file of that name, whatever its case, and gzipped or not."""
        if folder not in self._listings:
            files = [file for file in sorted(folder.iterdir()) if file.is_file()]
            loose = {file.name.lower().removesuffix(".gz"): file for file in files}
            self._listings[folder] = loose | {file.name: file for file in files}
        return self._listings[folder].get(name) or self._listings[folder].get(name.lower())


@dataclass
class Source:
    """One file, read once however many times its content is asked for."""

    path: Path
    encoding: str
    skipped: Counter[str]
    folder: Folder = field(default_factory=lambda: Folder(Path()))

    @property
    def is_named(self) -> bool:
        """Whether the user named this file, and not a folder that holds it."""
        return self.path == self.folder.root

    @property
    def document_id(self) -> str:
        """For formats of one document a file: its path under the folder, without the ending."""
        root = self.folder.root
        name = self.name.relative_to(root) if root in self.path.parents else Path(self.name.name)
        return name.with_suffix("").as_posix()

    def beside(self, name: str, *, or_above: bool = False) -> "Source | None":
        """A file that belongs with this one. `or_above` looks up to the folder that was named."""
        above = [
            x for x in self.path.parents[1:] if or_above and x.is_relative_to(self.folder.root)
        ]
        for parent in (self.path.parent, *above):
            if path := self.folder.find(parent, name):
                self.folder.used.add(path)
                return Source(path, self.encoding, self.skipped, self.folder)
        return None

    @property
    def name(self) -> Path:
        """The path without its `.gz`."""
        return self.path.with_suffix("") if self.path.suffix.lower() == ".gz" else self.path

    @property
    def ending(self) -> str:
        return self.name.suffix.lower()

    @cached_property
    def data(self) -> bytes:
        data = self.path.read_bytes()
        try:
            return data if self.name == self.path else gzip.decompress(data)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise RelspacyError(f"not a whole gzip file ({error})") from None

    @cached_property
    def start(self) -> str:
        """Enough of the content to tell the format, even if the rest cannot be read."""
        if self.name != self.path or self.is_named:
            return self.decode(self.data[:_START], errors="replace")
        with self.path.open("rb") as file:
            return self.decode(file.read(_START), errors="replace")

    @cached_property
    def text(self) -> str:
        """The content, with its line ends as they are."""
        return self.decode(self.data)

    def decode(self, data: bytes, errors: str = "strict") -> str:
        try:
            return data.decode(self.encoding, errors)
        except LookupError:
            raise RelspacyError(f"there is no encoding called {self.encoding!r}") from None
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise RelspacyError(
                f"line {line}: the bytes {error.object[error.start : error.end]!r} are not "
                f"{error.encoding}. Name the file's encoding with --encoding."
            ) from None

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each line that is not blank, after its place, as in "line 3"."""
        lines = LINE_END.split(self.text) if "\r" in self.text else self.text.split("\n")
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield f"line {number}", line

    @cached_property
    def json_items(self) -> list[tuple[str, Any]]:
        """The items of a JSON list, or the values of JSON lines, each after its place."""
        try:
            whole = from_json(self.text)
        except ValueError as error:
            lines = list(self.lines())
            is_one_value = len(lines) > 1 and not re.fullmatch(r"\s*\{.*\}\s*", lines[0][1])
            if is_one_value and self.ending != ".jsonl":
                raise RelspacyError(f"not valid JSON: {error}") from None
            return [(where, _json_line(where, line)) for where, line in lines]
        if isinstance(whole, list):
            return [(f"record {number}", item) for number, item in enumerate(whole, 1)]
        return [(next(self.lines())[0], whole)]

    def skip(self, cause: str, count: int = 1) -> None:
        if count:
            self.skipped[cause] += count


def _json_line(where: str, line: str) -> Any:
    try:
        return from_json(line)
    except ValueError as error:
        cause, _, column = str(error).partition(" at line 1 column ")
        end = int(column or 0) + 10
        near = line.encode()[max(end - 50, 0) : end].decode(errors="ignore")
        raise RelspacyError(f"{where}: not valid JSON: {cause}, near {near!r}") from None
