import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from relspacy.collection import Collection, Progress, Run, annotating, extract, extract_to_file
from relspacy.collection.journal import open_journal
from relspacy.errors import RelspacyError
from relspacy.formats import read_records, write_records

ARTICLES = Path(__file__).parents[2] / "corpus" / "articles"
COUNT = 55
ONE, TWO = Run(n_process=1), Run(n_process=2)
needs_fork = pytest.mark.skipif(
    multiprocessing.get_start_method() != "fork", reason="workers must inherit the patch"
)


class Noting(Progress):
    """Goes on past failures, and does something once the first batch is done."""

    def __init__(self, midway=None):
        super().__init__()
        self.failures, self.midway = [], [midway] if midway else []

    def advance(self, documents, relations):
        super().advance(documents, relations)
        if self.midway:
            self.midway.pop()()

    def fail(self, failure):
        self.failures.append(failure)


def interrupt():
    raise KeyboardInterrupt


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("articles")
    for record in islice(read_records(ARTICLES), COUNT):
        (folder / f"{record.id}.txt").write_text(record.text, encoding="utf-8")
    (folder / f"{record.id}.txt").write_text("Ann Quillfeather lives in Oslo.")
    (folder / "000-unreadable.txt").write_bytes(b"caf\xe9")
    return folder


@pytest.fixture(scope="module")
def expected(folder, tmp_path_factory):
    output = tmp_path_factory.mktemp("expected") / "out.jsonl"
    extract_to_file(Collection(folder), output, ONE, Noting())
    return output.read_bytes()


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out" / "relations.jsonl"


def stop_midway(folder, output):
    with pytest.raises(KeyboardInterrupt):
        extract_to_file(Collection(folder), output, ONE, Noting(interrupt))


def assert_complete(output, progress, expected):
    assert output.read_bytes() == expected
    assert progress.documents == COUNT
    assert [Path(failure.where).name for failure in progress.failures] == ["000-unreadable.txt"]
    assert list(output.parent.iterdir()) == [output]


def test_the_output_keeps_the_inputs_order_and_is_a_corpus(expected, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(expected)
    records = list(read_records(tmp_path / "a.jsonl"))
    ids = [record.id for record in records]
    assert ids == sorted(set(ids)) and len(ids) == COUNT
    assert sum(len(record.relations) for record in records) > COUNT


def test_given_annotations_are_kept_and_only_the_relations_replaced(news, tmp_path):
    record = news[2]
    stale = [record.relations[0]._replace(label="stale")]
    given = replace(record, sentences=[(0, 27), (28, len(record.text))], relations=stale)
    write_records([given], tmp_path / "a.jsonl")
    (found,) = extract(Collection(tmp_path / "a.jsonl"))
    assert [relation[:3] for relation in found.relations] == [("c", "at", "p")]
    assert replace(found, relations=stale) == given
    assert list(extract(Collection(tmp_path / "a.jsonl"), Run(keep_relations=True))) == [given]


def test_python_callers_are_not_left_with_fewer_documents_in_silence(folder):
    with pytest.raises(RelspacyError, match="000-unreadable"):
        list(extract(Collection(folder), ONE))


def test_a_small_job_starts_no_worker(folder):
    workers = []
    progress = Noting(lambda: workers.extend(multiprocessing.active_children()))
    assert len(list(extract(Collection(*sorted(folder.iterdir())[1:4]), TWO, progress))) == 3
    assert workers == []


def test_two_processes_give_the_same_output_though_one_is_killed(folder, output, expected):
    progress = Noting(lambda: multiprocessing.active_children()[0].kill())
    extract_to_file(Collection(folder), output, TWO, progress)
    assert_complete(output, progress, expected)


def test_freeing_new_words_changes_no_result(folder, output, expected, monkeypatch):
    monkeypatch.setattr(annotating, "_KEPT_WORDS", 0)
    annotating._load.cache_clear()
    extract_to_file(Collection(folder), output, ONE, progress := Noting())
    nlp, _ = annotating._load(None, annotating.model_digest(None))
    annotating._load.cache_clear()
    assert_complete(output, progress, expected)
    assert "Hrabovsky" in nlp.vocab.strings and "Quillfeather" not in nlp.vocab.strings


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        pytest.param(lambda: os.kill(os.getpid(), signal.SIGKILL), "worker died", marks=needs_fork),
    ],
)
def test_a_document_that_breaks_the_model_is_the_only_one_lost(tmp_path, monkeypatch, fault, cause):
    def annotate(nlp, records):
        return fault() if any(record.id == "7" for record in records) else records

    monkeypatch.setattr(annotating, "_annotate", annotate)
    lines = [json.dumps({"id": n, "text": "word " * 2000}) + "\n" for n in range(20)]
    (tmp_path / "a.jsonl").write_text("".join(lines))
    run, progress = TWO if cause == "worker died" else ONE, Noting()
    ids = [record.id for record in extract(Collection(tmp_path / "a.jsonl"), run, progress)]
    assert ids == [str(n) for n in range(20) if n != 7]
    ((where, message),) = progress.failures
    assert where == "7" and cause in message


def test_resuming_drops_a_torn_line_and_reports_earlier_failures(folder, output, expected):
    stop_midway(folder, output)
    assert not output.exists()
    with output.with_name("relations.jsonl.partial").open("ab") as partial:
        partial.write(b'{"id": "whole but not in the journal"}\n{"id": "to')
    extract_to_file(Collection(folder), output, TWO, progress := Noting(), resume=True)
    assert_complete(output, progress, expected)


def test_resuming_with_other_inputs_or_another_model_is_refused(folder, output, tmp_path):
    stop_midway(folder, output)
    (tmp_path / "more.txt").write_text("More")
    for collection, run, part in [
        (Collection(tmp_path / "more.txt", folder), ONE, "inputs"),
        (Collection(folder, encoding="cp1252"), ONE, "options"),
        (Collection(folder), Run("another_model"), "model"),
    ]:
        with pytest.raises(RelspacyError, match=f"the {part} changed"):
            extract_to_file(collection, output, run, resume=True)
    output.with_name("relations.jsonl.partial").write_text("{")
    with pytest.raises(RelspacyError, match="the partial file changed"):
        extract_to_file(Collection(folder), output, resume=True)


def test_a_second_run_cannot_write_the_same_output(folder, output):
    with open_journal(output), pytest.raises(RelspacyError, match="Another run is writing"):
        extract_to_file(Collection(folder), output)


def test_neither_an_input_nor_an_earlier_output_is_lost(tmp_path):
    source, earlier = tmp_path / "a.csv", tmp_path / "earlier.csv"
    for path in (source, earlier):
        path.write_text("body\nText\n")
    with pytest.raises(RelspacyError, match="is one of the inputs"):
        extract_to_file(Collection(source), source)
    with pytest.raises(RelspacyError, match="No document could be read"):
        extract_to_file(Collection(source), earlier, progress=Noting())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["body\nText\n"] * 2


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_command_leaves_no_worker_and_resumes(folder, output, expected, stop):
    command = [
        sys.executable,
        "-m",
        "relspacy",
        "extract",
        folder,
        "-o",
        output,
        "--n-process",
        "2",
    ]
    process = subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert b"000-unreadable" in process.stderr.readline()  # The first batch is on disk.
    # Ctrl-C reaches the workers too; a kill does not.
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    _, messages = process.communicate(timeout=60)  # Workers hold the pipe open while they live.
    assert process.returncode in (130, -signal.SIGKILL) and not output.exists()
    assert b"Traceback" not in messages
    if stop == signal.SIGINT:
        return
    extract_to_file(Collection(folder), output, TWO, progress := Noting(), resume=True)
    assert_complete(output, progress, expected)


@pytest.fixture
def cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", processes=False, protocol="tcp://", dashboard_address=None
    ) as cluster:
        command = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address]
        command += ["--host", "127.0.0.1", "--nthreads", "2", "--no-nanny", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--local-directory", tmp_path / "dask"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            wait_until(lambda: len(cluster.scheduler.workers) == 2)
            yield cluster.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_dask_gives_the_same_output_though_a_worker_is_killed(folder, output, expected, cluster):
    address, workers = cluster
    run = Run(scheduler=address)
    with pytest.raises(KeyboardInterrupt):
        extract_to_file(Collection(folder), output, run, Noting(interrupt))
    batches = iter([lambda: None, workers[0].kill])  # The first is the one already done.

    class Killing(Noting):
        def advance(self, documents, relations):
            super().advance(documents, relations)
            next(batches, lambda: None)()

    extract_to_file(Collection(folder), output, run, progress := Killing(), resume=True)
    assert workers[0].wait(timeout=10) == -signal.SIGKILL
    assert_complete(output, progress, expected)


def test_a_worker_with_another_model_refuses_the_work(news):
    with pytest.raises(RelspacyError, match="differs from the one"):
        annotating.Task(None, "another digest", False)(news)
