"""Outputs that appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from relspacy.errors import RelspacyError


def check_writable(target: Path) -> None:
    """Refuse an output that cannot be made, so that no long run ends in that."""
    above = next(filter(Path.exists, target.resolve().parents), target)
    if not above.is_dir():
        raise RelspacyError(f"Cannot write {target}: {above} is a file, not a folder.")
    if not os.access(above, os.W_OK):
        raise RelspacyError(f"Cannot write {target}: the folder {above} is read-only.")


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path at which to build a file or folder; it becomes `target` on success.

    An existing folder is replaced with all that it holds, so check first that it is ours.
    """
    check_writable(target)
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".relspacy-", dir=target.parent))
    try:
        draft = scratch / target.name
        yield draft
        if draft.is_dir() and target.is_dir():
            target.rename(scratch / f"{target.name}.old")
        draft.replace(target)
    finally:
        shutil.rmtree(scratch)
