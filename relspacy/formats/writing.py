"""Writes a corpus, whole or not at all."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from relspacy.files import replacing
from relspacy.formats.record import Record


def write_records(records: Iterable[Record], path: str | Path) -> Counter[str]:
    """Write the records. Returns what the format could not hold, counted by kind."""
    from relspacy.formats import jsonl

    lost: Counter[str] = Counter()
    with replacing(Path(path)) as draft:
        jsonl.write(records, draft, lost)
    return lost
