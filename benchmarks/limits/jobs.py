"""Does one job through the Python interface, and prints what it cost after loading."""

import json
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import relspacy
from benchmarks.limits.texts import FACT, is_fact
from benchmarks.speed.workload import joined
from relspacy.formats import read_records
from relspacy.training import train_on_records

Job = Callable[[], object]


def call(path: Path, model: str | None) -> Job:
    nlp, text = relspacy.load(model), path.read_text(encoding="utf-8")
    nlp(FACT)
    return lambda: any(is_fact(r.head.name, r.label, r.tail.name) for r in nlp(text)._.relations)


def pipe(folder: Path, model: str | None) -> Job:
    nlp = relspacy.load(model)
    texts = [path.read_text(encoding="utf-8") for path in sorted(folder.iterdir())]
    nlp(FACT)
    return lambda: sum(len(doc._.relations) for doc in nlp.pipe(texts))


def train(corpus: Path, config: str | None, *, as_one: bool = False) -> Job:
    records = list(read_records(corpus))
    train_on_records({"warm-up": records[:2]}, config=config, ner="none")
    sources = {"corpus": [joined(records)] if as_one else records}
    return lambda: train_on_records(sources, config=config, ner="none").pipe_names


def train_on_one(corpus: Path, config: str | None) -> Job:
    return train(corpus, config, as_one=True)


def main(measure: str, name: str, path: str, setting: str | None = None) -> None:
    """`measure` is "seconds" or "megabytes". Tracing memory is slow, so each takes a run."""
    job = {job.__name__: job for job in (call, pipe, train, train_on_one)}[name](
        Path(path), setting
    )
    if measure == "megabytes":
        tracemalloc.start()
    started = time.process_time()
    result = job()
    seconds = time.process_time() - started
    cost = seconds if measure == "seconds" else tracemalloc.get_traced_memory()[1] / 2**20
    print(json.dumps({"cost": cost, "result": result}))


if __name__ == "__main__":
    main(*sys.argv[1:])
