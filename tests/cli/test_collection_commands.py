import csv
import json
import resource
import subprocess
import sys

import networkx
import pytest
from typer.testing import CliRunner

from relspacy.cli import make_app

APP = make_app(("extract", "view", "index", "search"))
TEXT = "Marie Curie founded the Radium Institute. She lived in Paris."
GOLD = """\
# curie
[Marie Curie|c:PERSON] lived in [Paris|p:GPE].
> c invented-label p
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "news" / "1909").mkdir(parents=True)
    (tmp_path / "news" / "1909" / "curie.txt").write_text(TEXT)
    (tmp_path / "news" / "photo.jpg").write_bytes(b"\xff")
    (tmp_path / "gold.rel").write_text(GOLD)
    return tmp_path


def run(command, *more):
    return CliRunner().invoke(APP, [*command.split(), *more], catch_exceptions=False)


def process(command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.PIPE}
    return subprocess.Popen([sys.executable, *command.split()], text=True, **pipes, **options)


def test_results_go_to_standard_output_and_messages_do_not():
    result = run("extract news")
    header, *rows = result.stdout.splitlines()
    assert header.split() == ["Document", "Head", "Relation", "Tail", "Score", "Evidence"]
    assert all(row.startswith("1909/curie.txt  ") for row in rows)
    assert any("role/founder" in row for row in rows)
    assert "Skipped: .jpg files (1)" in result.stderr and result.exit_code == 0


def test_the_outputs_ending_picks_the_format(folder):
    for ending in ("jsonl", "csv", "graphml", "spacy"):
        assert run(f"extract news -o out.{ending}").exit_code == 0
    relations = json.loads((folder / "out.jsonl").read_text())["relations"]
    rows = list(csv.DictReader((folder / "out.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == len(networkx.read_graphml("out.graphml").edges) == len(relations) > 0
    assert run("extract out.spacy --to csv").stdout.count("Marie Curie") > 0
    assert not list(folder.glob("*partial*"))


def test_an_unreadable_document_is_named_and_the_exit_status_says_so(folder):
    (folder / "news" / "0.txt").write_bytes(b"caf\xe9")
    result = run("extract news --to jsonl")
    assert json.loads(result.stdout)["id"] == "1909/curie.txt"
    assert "Failed: news/0.txt" in result.stderr and result.exit_code == 3


def test_from_a_folder_to_a_search(folder):
    run("index news -o news.db")
    assert "Replaced 1 document" in run("index news -o news.db").stderr
    (row,) = run("search news.db --to jsonl paris", "marie curie").stdout.splitlines()
    assert json.loads(row)["evidence"] == "She lived in Paris."
    assert "Try 'marie curie'" in run("search news.db Mari").stderr
    run("search news.db -o ego.graphml", "Marie Curie")
    assert "Paris" in networkx.read_graphml("ego.graphml")


def test_view_shows_given_relations_but_never_sets_gold_against_itself(folder):
    run("view gold.rel -o given.html")
    assert '"label":"invented-label"' in (folder / "given.html").read_text()
    run("view gold.rel --gold gold.rel -o errors.html")
    assert '"verdict":"missed"' in (folder / "errors.html").read_text()


def test_search_does_not_wait_for_spacy():
    run("index gold.rel -o news.db")
    results, imports = process("-X importtime -m relspacy search news.db paris").communicate()
    assert "invented-label" in results
    assert "| spacy" not in " ".join(imports.split()) and "numpy" not in imports


def test_a_closed_pipe_prints_no_traceback():
    extract = process("-m relspacy extract - --to jsonl")
    extract.stdin.write((json.dumps({"text": TEXT}) + "\n") * 500)
    extract.stdin.close()
    assert json.loads(extract.stdout.readline())["id"] == "stdin:1"
    extract.stdout.close()
    assert extract.stderr.read() == ""
    extract.wait()


@pytest.mark.parametrize("command", ["extract -o out.jsonl", "index -o out.db"])
def test_a_full_disk_leaves_no_broken_output(folder, command):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    (folder / "many.jsonl").write_text((json.dumps({"text": TEXT}) + "\n") * 500)
    stopped = process(f"-m relspacy {command} many.jsonl", preexec_fn=fill_disk)
    _, messages = stopped.communicate()
    assert stopped.returncode == 1 and "Error: " in messages and "Traceback" not in messages
    assert not (folder / command.split()[-1]).exists() and not list(folder.glob(".relspacy*"))
