"""The partial file of a run, and the journal that says how much of it is sound."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from relspacy.collection.documents import Failure
from relspacy.errors import RelspacyError


class Step(NamedTuple):
    """What came of one batch."""

    documents: int
    relations: int
    failures: list[Failure]


@contextmanager
def open_journal(output: Path) -> Iterator["Journal"]:
    """The files are removed on success, and after an error that leaves nothing to resume."""
    output.parent.mkdir(parents=True, exist_ok=True)
    path = output.with_name(f"{output.name}.partial.journal")
    journal = None
    try:
        with closing(sqlite3.connect(path, timeout=0)) as db:
            journal = Journal(db, output)
            yield journal
            journal.partial.unlink(missing_ok=True)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise RelspacyError(f"Another run is writing {output}.") from None
        advice = (
            "" if isinstance(error, sqlite3.OperationalError) else ". Delete it to start again."
        )
        raise RelspacyError(f"{path}: {error}{advice}") from None
    finally:
        if journal and not (journal.partial.exists() and journal.partial.stat().st_size):
            journal.partial.unlink(missing_ok=True)
            path.unlink()


class Journal:
    """A batch counts as done once its lines are on disk and its step is committed.

    The journal is a SQLite file, whose lock also keeps a second run off the same output.
    """

    def __init__(self, db: sqlite3.Connection, output: Path) -> None:
        self.partial = output.with_name(f"{output.name}.partial")
        self._db = db
        db.executescript("""
            PRAGMA locking_mode = EXCLUSIVE;
            BEGIN EXCLUSIVE;
            CREATE TABLE IF NOT EXISTS job (part, value);
            CREATE TABLE IF NOT EXISTS steps (size, documents, relations, failures);
        """)

    def start(self, job: dict[str, str], *, resume: bool) -> int:
        """Returns the number of batches that are done. `job` must be as it was, to resume."""
        if not resume:
            self._db.execute("DELETE FROM steps")
        done, size = self._db.execute(
            "SELECT count(*), coalesce(max(size), 0) FROM steps"
        ).fetchone()
        if done:
            earlier = dict(self._db.execute("SELECT part, value FROM job"))
            changed = [part for part, value in job.items() if earlier.get(part) != value]
            if not self.partial.is_file() or self.partial.stat().st_size < size:
                changed.append("partial file")
            if changed:
                raise RelspacyError(
                    f"Cannot resume {self.partial}: the {' and the '.join(changed)} changed. "
                    "Leave out --resume to start again."
                )
        self._db.execute("DELETE FROM job")
        self._db.executemany("INSERT INTO job VALUES (?, ?)", job.items())
        self._db.commit()
        with self.partial.open("ab") as file:
            file.truncate(size)
        return done

    def steps(self) -> Iterator[Step]:
        query = "SELECT documents, relations, failures FROM steps ORDER BY rowid"
        for documents, relations, failures in self._db.execute(query):
            yield Step(documents, relations, [Failure(*row) for row in json.loads(failures)])

    def append(self, lines: bytes, step: Step) -> None:
        with self.partial.open("ab") as file:
            file.write(lines)
            file.flush()
            os.fsync(file.fileno())
            row = (file.tell(), step.documents, step.relations, json.dumps(step.failures))
        with self._db:
            self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?)", row)
