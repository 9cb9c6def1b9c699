"""Times two ways of doing the same work, and sets their ratio beside a target."""

import gc
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from relspacy.display.tables import Cell, Table
from relspacy.formats import Record

ROUNDS = 4


class Contender(NamedTuple):
    prepare: Callable[[Record], Any]  # Makes a fresh input, and is not timed.
    work: Callable[[list[Any]], object]


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """CPU seconds, and the result."""
    # The collector stays on, but need not search what the benchmark itself holds.
    gc.freeze()
    started = time.process_time()
    result = work()
    seconds = time.process_time() - started
    gc.unfreeze()
    return seconds, result


def piped(component: Any) -> Callable[[list[Any]], object]:
    return lambda inputs: list(component.pipe(inputs))


def one_by_one(component: Any) -> Callable[[list[Any]], object]:
    return lambda inputs: list(map(component, inputs))


def race(records: Sequence[Record], warm_up: Record, *contenders: Contender) -> list[float]:
    """Each contender's seconds. They take turns, so that a busy spell slows them alike, and see
    each document once, so that no cache holds it already.
    """
    for prepare, work in contenders:
        work([prepare(warm_up)])
    totals = [0.0] * len(contenders)
    for start in range(min(ROUNDS, len(records))):
        for number, (prepare, work) in enumerate(contenders):
            inputs = [prepare(record) for record in records[start::ROUNDS]]
            totals[number] += timed(partial(work, inputs))[0]
    return totals


def count_words(records: Iterable[Record]) -> int:
    return sum(len(record.text.split()) for record in records)


def described(records: Sequence[Record]) -> str:
    return f"{len(records):,} × {count_words(records) // len(records):,} words"


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else 'missed'}"


def speed_row(
    work: str, records: Sequence[Record], peer: str, seconds: Sequence[float], target: float | None
) -> list[Cell]:
    """`seconds` are ours and the peer's, and `target` is how many times as fast we should be."""
    ours, theirs = (int(round(count_words(records) / spent, -2)) for spent in seconds)
    ratio = seconds[1] / seconds[0]
    aim = None if target is None else verdict(f"{target:g}", ratio >= target)
    return [work, described(records), ours, peer, theirs, f"{ratio:.1f}", aim]


def speed_table(title: str, rows: list[list[Cell]], note: str = "") -> Table:
    columns = ["Work", "Input", "Words/s", "Peer", "Its words/s", "Times as fast", "Target"]
    return Table(title, columns, rows, note)
