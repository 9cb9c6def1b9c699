"""Finds the relations of a whole collection, in constant memory and in the input's order."""

import hashlib
import json
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from relspacy.collection.annotating import Batch, Task, model_digest
from relspacy.collection.documents import STDIN, Collection, Failure
from relspacy.collection.exports import write_facts
from relspacy.collection.flattening import facts
from relspacy.collection.journal import Step, open_journal
from relspacy.collection.workers import run_locally, run_on_dask
from relspacy.errors import RelspacyError
from relspacy.formats import Record, write_records
from relspacy.formats.jsonl import record_from_json, record_to_json

ENDINGS = (".jsonl", ".csv", ".graphml", ".spacy")

# Batches depend on the input alone. A network's sums vary in the last digit with what else is
# in its batch, and the output must not vary with the workers or with a resumed run.
_BATCH_CHARACTERS = 24_000
_OVERHEAD_A_DOCUMENT = 100


@dataclass(frozen=True)
class Run:
    """Which model does the work, and where."""

    model: str | Path | None = None  # A pipeline's name or folder. None: the bundled one.
    n_process: int | None = None  # None: as many cores as there is work for.
    scheduler: str | None = None  # The address of a Dask scheduler.
    keep_relations: bool = False  # Pass on, unchanged, the documents that have relations.

    def __post_init__(self) -> None:
        if self.n_process is not None and self.n_process < 1:
            raise RelspacyError(f"The number of processes is at least 1, got {self.n_process}.")


class Progress:
    """Counts the work done. A subclass may show it, and may let the run go on past a failure."""

    def __init__(self) -> None:
        self.documents = self.relations = 0

    def advance(self, documents: int, relations: int) -> None:
        self.documents += documents
        self.relations += relations

    def fail(self, failure: Failure) -> None:
        raise RelspacyError(str(failure))


def extract(
    collection: Collection, run: Run | None = None, progress: Progress | None = None
) -> Iterator[Record]:
    """Each document with its entities and relations."""
    run, progress = run or Run(), progress or Progress()
    with closing(_annotated(_batches(collection), run, _task(run))) as batches:
        for batch in batches:
            _report(_step(batch), progress)
            yield from (item for item in batch if isinstance(item, Record))
    _require_documents(collection, progress)


def extract_to_file(
    collection: Collection,
    output: str | Path,
    run: Run | None = None,
    progress: Progress | None = None,
    *,
    resume: bool = False,
) -> None:
    """Write to a partial file, which becomes `output` on success. Its ending picks the format."""
    run, progress, output = run or Run(), progress or Progress(), Path(output)
    if output.suffix.lower() not in ENDINGS:
        raise RelspacyError(f"The output's name must end in {', '.join(ENDINGS)}, got {output}.")
    collection.refuse_overwriting(output)
    if resume and any(not (path.is_file() or path.is_dir()) for path in collection.inputs):
        raise RelspacyError("A run that reads a pipe cannot be resumed. Save the input to a file.")
    task = _task(run)
    job = {
        "model": task.digest,
        "inputs": _inputs_digest(collection),
        "options": repr(
            (collection.fields, collection.format, collection.encoding, task.keep_relations)
        ),
    }
    with open_journal(output) as journal:
        done = journal.start(job, resume=resume)
        for step in journal.steps():
            _report(step, progress)
        with closing(_annotated(islice(_batches(collection), done, None), run, task)) as batches:
            for batch in batches:
                lines = "".join(json_line(item) for item in batch if isinstance(item, Record))
                journal.append(lines.encode(), step := _step(batch))
                _report(step, progress)
        _require_documents(collection, progress)
        _finish(journal.partial, output)


def json_line(record: Record) -> str:
    return json.dumps(record_to_json(record), ensure_ascii=False) + "\n"


def _task(run: Run) -> Task:
    model = None if run.model is None else str(run.model)
    if model is not None and Path(model).is_dir():
        model = str(Path(model).resolve())  # A Dask worker has its own working folder.
    return Task(model, model_digest(model), run.keep_relations)


def _annotated(batches: Iterable[Batch], run: Run, task: Task) -> Generator[Batch, None, None]:
    if run.scheduler is None:
        yield from run_locally(task, batches, run.n_process)
    else:
        yield from run_on_dask(task, batches, run.scheduler)


def _batches(collection: Collection) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for item in collection:
        batch.append(item)
        size += _OVERHEAD_A_DOCUMENT + (len(item.text) if isinstance(item, Record) else 0)
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _step(batch: Batch) -> Step:
    counts = [len(item.relations or ()) for item in batch if isinstance(item, Record)]
    return Step(len(counts), sum(counts), [item for item in batch if isinstance(item, Failure)])


def _report(step: Step, progress: Progress) -> None:
    for failure in step.failures:
        progress.fail(failure)
    progress.advance(step.documents, step.relations)


def _require_documents(collection: Collection, progress: Progress) -> None:
    if not progress.documents:
        names = ("standard input" if path == STDIN else str(path) for path in collection.inputs[:3])
        raise RelspacyError(f"No document could be read and annotated in {', '.join(names)}.")


def _inputs_digest(collection: Collection) -> str:
    digest = hashlib.sha256()
    for file in collection.files():
        for path in sorted(file.path.rglob("*")) if file.path.is_dir() else [file.path]:
            if path.is_file():
                status = path.stat()
                digest.update(ascii((file.name, status.st_size, status.st_mtime_ns)).encode())
    return digest.hexdigest()


def _finish(partial: Path, output: Path) -> None:
    ending = output.suffix.lower()
    if ending == ".jsonl":
        partial.replace(output)
        return
    with partial.open("rb") as lines:
        records = (record_from_json(json.loads(line)) for line in lines)
        if ending == ".spacy":
            write_records(records, output)
        else:
            write_facts(facts(records), output)
