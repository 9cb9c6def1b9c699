import json
from collections import Counter
from pathlib import Path

import pytest

from relspacy.formats import ReadOptions, read_records

SHARED = Path(__file__).parents[3] / "shared"


@pytest.fixture
def public():
    """Finds other people's files, which are not part of the repository."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"{name} is not here")
        return SHARED / name

    return find


@pytest.fixture
def read(tmp_path):
    """Saves files in a folder and reads it. `read.skipped` counts what was left out."""

    def read_files(files, **options):
        for name, content in files.items():
            if not isinstance(content, str | bytes):
                content = json.dumps(content)
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        read_files.skipped = Counter()
        return list(read_records(tmp_path, ReadOptions(**options), read_files.skipped))

    return read_files
