"""Saves a pipeline whole or not at all, and never over anything but an earlier pipeline."""

from collections.abc import Iterable
from pathlib import Path

import spacy
from spacy.language import Language

from relspacy.errors import RelspacyError
from relspacy.files import check_writable, replacing

_COMMON_PARTS = {"config.cfg", "meta.json", "tokenizer", "vocab", ".DS_Store"}


def check_output(folder: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a folder whose replacement would lose something other than a pipeline."""
    check_writable(folder)
    if not folder.exists():
        return
    if not folder.is_dir():
        raise RelspacyError(f"{folder} is a file, and a pipeline needs a folder.")
    if any(path.resolve().is_relative_to(folder.resolve()) for path in inputs):
        raise RelspacyError(f"{folder} holds the corpus. Choose another folder for the pipeline.")
    own = {".DS_Store"}
    if (folder / "config.cfg").is_file() and (folder / "vocab").is_dir():
        try:
            own = _COMMON_PARTS | set(spacy.util.load_config(folder / "config.cfg")["components"])
        except (KeyError, ValueError):
            raise RelspacyError(
                f"{folder} has a damaged config.cfg. Delete the folder, or choose another."
            ) from None
    if others := sorted(path.name for path in folder.iterdir() if path.name not in own):
        raise RelspacyError(
            f"{folder} holds {others[0]}, which is no part of a pipeline. Choose an empty folder."
        )


def save_pipeline(nlp: Language, folder: Path) -> None:
    check_output(folder)
    with replacing(folder) as draft:
        nlp.to_disk(draft)
