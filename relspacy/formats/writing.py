"""Writes a corpus, whole or not at all."""

import gzip
from collections import Counter
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import spacy
from spacy.language import Language

from relspacy.errors import RelspacyError
from relspacy.files import replacing
from relspacy.formats.record import Record

WRITERS = {
    "jsonl": "jsonl",
    "spacy": "docbin",
    "brat": "brat_writer",
    "label-studio": "label_studio_writer",
}
_BY_ENDING = {".jsonl": "jsonl", ".spacy": "spacy", ".json": "label-studio", "": "brat"}


def output_format(path: Path, format: str | None = None) -> str:
    """The format that is named, or else the one that the path's ending stands for."""
    name = format or _BY_ENDING.get(Path(path.name.lower().removesuffix(".gz")).suffix)
    if name not in WRITERS:
        raise RelspacyError(
            f"Cannot write {format or path.name!r}. The output ends in .jsonl, .spacy or .json "
            f"(for Label Studio), or is a folder (for brat). --to takes {', '.join(WRITERS)}."
        )
    return name


def write_records(
    records: Iterable[Record], path: str | Path, format: str | None = None, *, lang: str = "en"
) -> Counter[str]:
    """Write the records, and return what the format could not hold, counted by kind.

    `lang` picks the tokenizer for `.spacy`, where a record has no tokens of its own.
    """
    path = Path(path)
    name = output_format(path, format)
    if name != "brat" and path.is_dir():
        raise RelspacyError(f"{path} is a folder. Name a file.")
    # A folder that brat has worked in holds corrections, which nothing could bring back.
    if name == "brat" and path.exists() and (path.is_file() or any(path.iterdir())):
        raise RelspacyError(f"{path} is not an empty folder. Name a new one for the brat files.")
    lost: Counter[str] = Counter()
    writer = import_module(f"relspacy.formats.{WRITERS[name]}")
    with replacing(path) as draft:
        writer.write(records, draft, lost, *([blank_pipeline(lang)] if name == "spacy" else []))
        if path.suffix.lower() == ".gz" and draft.is_file():
            draft.write_bytes(gzip.compress(draft.read_bytes(), mtime=0))
    return lost


def blank_pipeline(lang: str) -> Language:
    try:
        return spacy.blank(lang)
    except ImportError as error:
        raise RelspacyError(f"spaCy cannot load the language {lang!r}: {error}") from None
