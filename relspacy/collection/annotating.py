"""What a worker does: load the model once, and annotate batches of records."""

import hashlib
import threading
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import metadata
from pathlib import Path

from spacy.language import Language

from relspacy.annotation import store
from relspacy.annotation.records import Scope
from relspacy.collection.documents import Failure
from relspacy.errors import RelspacyError
from relspacy.formats import Record, record_to_doc

Batch = list[Record | Failure]

# The vocabulary keeps this many new words, which are the common ones and make tokenizing quick.
# Later ones are freed after each batch, or memory would grow with the collection.
_KEPT_WORDS = 20_000
_ONE_AT_A_TIME = threading.Lock()  # A Dask worker may have threads, and they share the pipeline.


@dataclass(frozen=True)
class Task:
    """Plain data, as it travels with every batch."""

    model: str | None
    digest: str  # A worker whose model differs refuses the work.
    keep_relations: bool

    def needs_model(self, item: Record | Failure) -> bool:
        return isinstance(item, Record) and not (self.keep_relations and item.relations is not None)

    def __call__(self, batch: Batch) -> Batch:
        records = [item for item in batch if isinstance(item, Record) and self.needs_model(item)]
        if not records:
            return batch
        with _ONE_AT_A_TIME:
            nlp, most_words = _load(self.model, self.digest)
            with nlp.memory_zone() if len(nlp.vocab.strings) > most_words else nullcontext():
                done = iter(_annotate_or_isolate(nlp, records))
        return [next(done) if self.needs_model(item) else item for item in batch]


def model_digest(model: str | None) -> str:
    """Changes whenever the model does. A folder or a package may lean on the bundled one."""
    digest = hashlib.sha256(metadata.version("relspacy").encode())
    folders = [Path(__file__).parents[1] / "bundled"]
    if model is not None and Path(model).is_dir():
        folders.append(Path(model))
    elif model is not None:
        versions = [package.version for package in metadata.distributions(name=model)]
        digest.update(f"{model} {versions[:1]}".encode())
    for folder in folders:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


@lru_cache(maxsize=1)
def _load(model: str | None, digest: str) -> tuple[Language, int]:
    """The pipeline, and the size to which its vocabulary may grow."""
    from relspacy.pipeline.loading import load

    nlp = load(model)
    if model_digest(model) != digest:
        raise RelspacyError(
            f"A worker's copy of {model or 'the bundled model'} differs from the one with which "
            "the run started. Give every machine the same relspacy and the same model."
        )
    return nlp, len(nlp.vocab.strings) + _KEPT_WORDS


def _annotate_or_isolate(nlp: Language, records: list[Record]) -> Batch:
    try:
        return _annotate(nlp, records)
    except Exception as error:  # Any component may fail on a document, in any way.
        if len(records) > 1:
            return [item for record in records for item in _annotate_or_isolate(nlp, [record])]
        cause = str(error) if isinstance(error, RelspacyError) else repr(error)
        return [Failure(str(records[0].id), cause)]


def _annotate(nlp: Language, records: list[Record]) -> Batch:
    bare = [replace(record, relations=None, scope=Scope()) for record in records]
    # Finding names is most of the work, and is wasted where the entities are given.
    are_given = all(record.entities is not None for record in records)
    idle = [
        name for name in nlp.pipe_names if are_given and nlp.get_pipe_meta(name).factory == "ner"
    ]
    docs = nlp.pipe([record_to_doc(nlp, record) for record in bare], disable=idle)
    return [
        replace(
            record,
            entities=store.read_entities(doc) if record.entities is None else record.entities,
            relations=store.read_relations(doc),
        )
        for record, doc in zip(bare, docs, strict=True)
    ]
