"""Reads a corpus: a file, a folder or a zip file, in any format."""

import gc
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.language import Language
from spacy.tokens import Doc

from relspacy.errors import RelspacyError
from relspacy.formats.align import record_to_doc
from relspacy.formats.detection import JSON_FORMATS, detect
from relspacy.formats.grouping import join_by_label
from relspacy.formats.record import Record
from relspacy.formats.schema import near_miss
from relspacy.formats.source import Folder, ReadOptions, Source, located, shown

# Each format's module has `read(source)`, and is imported only when it is needed.
READERS = {
    "jsonl": "jsonl",
    "spacy": "docbin",
    "markup": "markup",
    "brat": "brat",
    "label-studio": "label_studio",
    "prodigy": "prodigy",
    "doccano": "doccano",
    "webanno": "webanno",
    "ace": "ace",
    "docred": "docred",
    "spert": "spert",
    "semeval": "semeval",
    "pubtator": "pubtator",
    "bioc": "bioc",
}
DEFAULTS = ReadOptions()
_SAVE_AS = {
    **dict.fromkeys((".pdf", ".doc", ".docx", ".odt", ".rtf"), "plain text"),
    **dict.fromkeys((".xls", ".xlsx", ".ods"), "CSV"),
}


def read_records(
    path: str | Path, options: ReadOptions = DEFAULTS, skipped: Counter[str] | None = None
) -> Iterator[Record]:
    """The documents of a file, or of every corpus file under a folder, in order of name.

    Whatever is left out is counted in `skipped`, by cause.
    """
    path, skipped = Path(path), Counter() if skipped is None else skipped
    if options.format not in (None, *READERS):
        raise RelspacyError(
            f"There is no format {options.format!r}. Use one of: {', '.join(READERS)}."
        )
    if not path.exists():
        raise RelspacyError(f"{path}: no such file or folder")
    is_zip = path.suffix.lower() == ".zip" and path.is_file()
    records = (_read_zip if is_zip else _read_path)(path, options, skipped)
    if options.coref_label is not None:
        records = _joined(records, options.coref_label, skipped)
    if options.mapping is not None:
        from relspacy.formats.mapping import load_mapping

        records = load_mapping(options.mapping).apply_to_all(records, skipped)
    return records


def read_docs(
    nlp: Language,
    path: str | Path,
    options: ReadOptions = DEFAULTS,
    skipped: Counter[str] | None = None,
) -> list[Doc]:
    """The corpus as annotated Docs. No component runs."""
    return [record_to_doc(nlp, record) for record in read_records(path, options, skipped)]


def _read_path(path: Path, options: ReadOptions, skipped: Counter[str]) -> Iterator[Record]:
    is_empty, before = True, skipped.copy()
    for record in (_read_folder if path.is_dir() else _read_file)(path, options, skipped):
        is_empty = False
        yield record
    if is_empty:
        causes = "".join(
            f". Skipped: {cause} ({count:,})" for cause, count in (skipped - before).items()
        )
        raise RelspacyError(f"{path}: it holds no documents{causes}")


def _read_file(path: Path, options: ReadOptions, skipped: Counter[str]) -> Iterator[Record]:
    source = Source(path, options.encoding, skipped, Folder(path))
    if source.ending == ".txt" and options.format in (None, "brat"):
        source = source.beside(f"{source.name.stem}.ann") or source
    with located(source.path):
        if options.format is None and (plain := _SAVE_AS.get(source.ending)):
            raise RelspacyError(f"{source.ending} files cannot be read. Save it as {plain}.")
        name = options.format or detect(source)
        if name is not None:
            yield from _read(name, source)
        elif source.text.strip():
            raise RelspacyError(
                f"it starts with {shown(source.text.lstrip()[:40])}, as no format does: "
                f"{', '.join(READERS)}"
            )


def _read_folder(path: Path, options: ReadOptions, skipped: Counter[str]) -> Iterator[Record]:
    folder, strays = Folder(path), []
    for file in folder.files():
        source = Source(file, options.encoding, skipped, folder)
        with located(file):
            name = detect(source)
            if source.ending != ".xml" and name in JSON_FORMATS and options.format in JSON_FORMATS:
                name = options.format
            if name is not None and options.format in (None, name):
                yield from _read(name, source)
            else:
                strays.append(file)
    if strays := [file for file in strays if file not in folder.used]:
        names = ", ".join(file.name for file in strays[:3]) + ", ..." * (len(strays) > 3)
        skipped[f"files not in {options.format or 'a corpus'} format: {names}"] += len(strays)


def _read_zip(path: Path, options: ReadOptions, skipped: Counter[str]) -> Iterator[Record]:
    with TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(path) as archive:
                archive.extractall(scratch)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise RelspacyError(f"{path}: cannot be unzipped ({error})") from None
        try:
            yield from _read_path(Path(scratch), options, skipped)
        except RelspacyError as error:
            raise RelspacyError(str(error).replace(scratch, str(path))) from None


def _read(name: str, source: Source) -> list[Record]:
    reader = import_module(f"relspacy.formats.{READERS[name]}")
    # A file becomes millions of objects with no cycles. Searching them for some doubles the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return list(reader.read(source))
    finally:
        if was_collecting:
            gc.enable()


def _joined(records: Iterator[Record], names: str, skipped: Counter[str]) -> Iterator[Record]:
    labels, seen = {names, *map(str.strip, names.split(","))}, set()
    for record in records:
        seen |= {relation.label for relation in record.relations or ()}
        yield join_by_label(record, labels, skipped)
    if not seen & labels and (meant := near_miss(names, seen)):
        raise RelspacyError(f"No relation has the label {names!r}. Did you mean {meant!r}?")
