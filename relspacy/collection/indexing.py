"""Adds documents to an index."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path

from relspacy.collection.flattening import entity_key, record_facts, related_entities
from relspacy.collection.index_file import fold, open_index
from relspacy.display.identity import aliases
from relspacy.display.page import Documents, as_records
from relspacy.errors import RelspacyError
from relspacy.files import replacing
from relspacy.formats import Record

_CACHE_KIB = 32_000


def index(docs: Documents, path: str | Path) -> int:
    """Add annotated documents to the index at `path`, which is made if there is none.

    Either all of them go in or none does. Returns how many replaced a document of their id.
    """
    path = Path(path)
    is_new = not path.exists()
    with (
        replacing(path) if is_new else nullcontext(path) as file,
        open_index(file, create=is_new) as db,
    ):
        return _add_all(db, as_records(docs))


def _add_all(db: sqlite3.Connection, records: Iterable[Record]) -> int:
    db.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
    (last_before,) = db.execute("SELECT coalesce(max(id), 0) FROM documents").fetchone()
    replaced = 0
    for document, record in enumerate(records, last_before + 1):
        if record.id is None or record.relations is None:
            lacks = "id" if record.id is None else "relations"
            raise RelspacyError(
                f"The document {record.id or record.text[:40]!r} has no {lacks}. "
                "Index what `extract` gives."
            )
        if old := db.execute("SELECT id FROM documents WHERE name = ?", (record.id,)).fetchone():
            if old[0] > last_before:
                raise RelspacyError(f"Two documents have the id {record.id!r}.")
            db.execute("DELETE FROM relations WHERE document = ?", old)
            db.execute("DELETE FROM aliases WHERE document = ?", old)
            db.execute("DELETE FROM documents WHERE id = ?", old)
            replaced += 1
        _add(db, record, record.id, document)
    if replaced:
        db.execute("DELETE FROM entities WHERE id NOT IN (SELECT entity FROM aliases)")
    return replaced


def _add(db: sqlite3.Connection, record: Record, name: str, document: int) -> None:
    meta = json.dumps(record.meta, ensure_ascii=False, default=str)
    db.execute("INSERT INTO documents VALUES (?, ?, ?)", (document, name, meta))
    ids: dict[str, int] = {}
    names: list[tuple[str, int, int]] = []
    for entity in related_entities(record):
        key = entity_key(record.text, entity, name)
        db.execute("INSERT OR IGNORE INTO entities VALUES (NULL, ?, ?)", (key, entity.label))
        (ids[key],) = db.execute("SELECT id FROM entities WHERE key = ?", (key,)).fetchone()
        names += [(fold(alias), ids[key], document) for alias in aliases(record.text, entity)]
    db.executemany("INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)", names)
    db.executemany(
        "INSERT INTO relations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                *(document, ids[fact.head_key], ids[fact.tail_key], fact.head, fact.tail),
                *(fact.label, fact.subtype, fact.score, fact.symmetric, fact.inferred),
                fact.evidence,
            )
            for fact in record_facts(record, name)
        ],
    )
