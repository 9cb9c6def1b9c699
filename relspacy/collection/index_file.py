"""The index's tables, and how its file is opened."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from relspacy.errors import RelspacyError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"RELS")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE documents (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, meta TEXT NOT NULL);
CREATE TABLE entities (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, type TEXT NOT NULL);
CREATE TABLE aliases (
    alias TEXT NOT NULL,
    entity INTEGER NOT NULL REFERENCES entities,
    document INTEGER NOT NULL REFERENCES documents,
    PRIMARY KEY (alias, entity, document)
) WITHOUT ROWID;
CREATE TABLE relations (
    document INTEGER NOT NULL REFERENCES documents,
    head INTEGER NOT NULL REFERENCES entities,
    tail INTEGER NOT NULL REFERENCES entities,
    head_name TEXT NOT NULL,
    tail_name TEXT NOT NULL,
    label TEXT NOT NULL,
    subtype TEXT,
    score REAL,
    symmetric INTEGER NOT NULL,
    inferred INTEGER NOT NULL,
    evidence TEXT NOT NULL
);
CREATE INDEX aliases_by_document ON aliases (document);
CREATE INDEX relations_by_document ON relations (document);
CREATE INDEX relations_by_head ON relations (head, tail);
CREATE INDEX relations_by_tail ON relations (tail);
"""
_UNSPOKEN = re.compile("[\u0300-\u036f.,'’]")


def fold(name: str) -> str:
    """A name as it is looked up: without case, accents, periods or a leading "the"."""
    plain = _UNSPOKEN.sub("", unicodedata.normalize("NFKD", name).casefold())
    return " ".join(plain.split()).removeprefix("the ")


@contextmanager
def open_index(path: Path, *, create: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction, which is committed on success."""
    if not create and not path.is_file():
        raise RelspacyError(f"{path}: no such index. Make one with `relspacy index`.")
    try:
        with closing(sqlite3.connect(path.absolute())) as db, db:
            if create:
                db.executescript(f"BEGIN; {_SCHEMA}")
            _check_format(db, path)
            yield db
    except sqlite3.Error as error:
        raise RelspacyError(_explain(error, path)) from None


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise RelspacyError(f"{path} is not a relspacy index.")
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise RelspacyError(
            f"{path} is an index of format {version}, and this relspacy reads up to "
            f"{FORMAT_VERSION}. Upgrade relspacy."
        )


def _explain(error: sqlite3.Error, path: Path) -> str:
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
        case sqlite3.SQLITE_NOTADB:
            return f"{path} is not a relspacy index."
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR:
            return f"{path} is damaged ({error}). Delete it, and index the documents again."
        case sqlite3.SQLITE_BUSY:
            return f"{path} is being written by another run. Try again when that is done."
    return f"{path.name}: {error}"
