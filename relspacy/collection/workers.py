"""Runs a task over batches and keeps their order: here, in a pool of processes, or on Dask."""

import multiprocessing
import os
import pickle
import shutil
import signal
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from itertools import chain, count, islice
from pathlib import Path

from relspacy.collection.annotating import Batch, Task
from relspacy.collection.documents import Failure
from relspacy.errors import RelspacyError

Result = Callable[[], Batch]  # Waits for a batch that was submitted.

_BATCHES_A_WORKER = 3  # Sent ahead. Fewer than this are not worth starting a process for.
_SECONDS_TO_CONNECT = 30
_DEATH = "its worker died each time that it was tried, perhaps for lack of memory"


def run_locally(task: Task, batches: Iterable[Batch], n_process: int | None) -> Iterator[Batch]:
    """With `n_process` of None, use as many cores as there is work for."""
    batches = iter(batches)
    each = 1 if n_process else _BATCHES_A_WORKER
    first = list(islice(batches, (n_process or _cores()) * each))
    size = sum(any(map(task.needs_model, batch)) for batch in first) // each
    if size < 2:
        yield from map(task, chain(first, batches))
        return
    with closing(_Pool(task, size)) as pool:
        yield from _in_order(chain(first, batches), pool.submit, BrokenProcessPool, lambda: size)


def run_on_dask(task: Task, batches: Iterable[Batch], address: str) -> Iterator[Batch]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError
    except ImportError:
        raise RelspacyError('A scheduler needs Dask: pip install "relspacy[dask]"') from None
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RelspacyError(f"No Dask scheduler answers at {address}: {error}") from None

    def submit(batch: Batch) -> Result:
        if client.status != "running":
            raise CancelledError
        # Inside a partial, Dask does not search the documents for keys and tasks of its own.
        return client.submit(partial(task, batch), pure=False).result

    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
        except TimeoutError:
            raise RelspacyError(f"The scheduler has no workers: dask worker {address}") from None
        try:
            yield from _in_order(
                batches, submit, KilledWorker, lambda: len(client.nthreads() or ())
            )
        except (CancelledError, CommClosedError):
            raise ConnectionError(f"The Dask scheduler at {address} has gone away.") from None


def _in_order(
    batches: Iterable[Batch],
    submit: Callable[[Batch], Result],
    death: type[Exception],
    workers: Callable[[], int],
) -> Iterator[Batch]:
    """Only a few batches are under way at once, so memory stays flat."""
    pending: deque[tuple[Batch, Result]] = deque()

    def unless_dead(result: Result) -> Batch | None:
        try:
            return result()
        except death:
            return None

    def again(batch: Batch) -> Batch:
        if done := unless_dead(submit(batch)):
            return done
        if len(batch) > 1:
            return [done for item in batch for done in again([item])]
        return [x if isinstance(x, Failure) else Failure(str(x.id), _DEATH) for x in batch]

    def take() -> list[Batch]:
        oldest, result = pending.popleft()
        if done := unless_dead(result):
            return [done]
        # Once nothing else is under way, another death is the doing of the batch being tried.
        settled = [(oldest, None), *((batch, unless_dead(result)) for batch, result in pending)]
        pending.clear()
        return [done or again(batch) for batch, done in settled]

    for batch in batches:
        pending.append((batch, submit(batch)))
        if len(pending) >= max(workers(), 1) * _BATCHES_A_WORKER:
            yield from take()
    while pending:
        yield from take()


class _Pool:
    """A pool of processes that starts afresh when one of them is killed.

    Results come back in files of a private folder: the standard pool hangs for ever if a
    worker is killed halfway through sending a long message.
    """

    def __init__(self, task: Task, size: int) -> None:
        self.task, self.numbers = task, count()
        self.folder = Path(tempfile.mkdtemp(prefix="relspacy-"))
        self.start = partial(
            ProcessPoolExecutor, size, initializer=_follow_parent, initargs=(self.folder,)
        )
        self.executor = self.start()

    def submit(self, batch: Batch) -> Result:
        path = self.folder / str(next(self.numbers))
        try:
            future = self.executor.submit(_work, self.task, batch, path)
        except BrokenProcessPool:
            self.executor.shutdown()
            self.executor = self.start()
            return self.submit(batch)

        def result() -> Batch:
            future.result()
            done = pickle.loads(path.read_bytes())
            path.unlink()
            return done

        return result

    def close(self) -> None:
        self.executor.shutdown(cancel_futures=True)
        shutil.rmtree(self.folder)


def _work(task: Task, batch: Batch, path: Path) -> None:
    path.write_bytes(pickle.dumps(task(batch)))


def _follow_parent(folder: Path) -> None:
    """End quietly at Ctrl-C, and when the parent ends, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            shutil.rmtree(folder, ignore_errors=True)
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
