"""Reads a corpus: a file or a folder, in any format."""

from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from relspacy.errors import RelspacyError
from relspacy.formats.align import record_to_doc
from relspacy.formats.detection import detect
from relspacy.formats.record import Record
from relspacy.formats.source import ReadOptions, Source, located

# Each format's module has `read(source)`, and is imported only when it is needed.
READERS = {name: name for name in ("jsonl", "markup", "docred", "semeval", "pubtator")}
DEFAULTS = ReadOptions()


def read_records(
    path: str | Path, options: ReadOptions = DEFAULTS, skipped: Counter[str] | None = None
) -> Iterator[Record]:
    """The documents of a file, or of every corpus file under a folder, in order of name.

    Whatever is left out is counted in `skipped`, by cause.
    """
    skipped = Counter() if skipped is None else skipped
    records = _read_path(Path(path), options, skipped)
    if options.mapping is not None:
        from relspacy.formats.mapping import load_mapping

        mapping = load_mapping(options.mapping)
        records = (mapping.apply(record, skipped) for record in records)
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
    if not path.exists():
        raise RelspacyError(f"{path}: no such file or folder")
    for file in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
        source = Source(file, options.encoding, skipped)
        with located(file):
            name = options.format or detect(source)
            if name in READERS:
                yield from import_module(f"relspacy.formats.{READERS[name]}").read(source)
            elif file == path:
                raise RelspacyError(f"not in one of the formats {', '.join(READERS)}")
            else:
                source.skip("files in no corpus format")
