"""What a new user gets wrong, and what the commands say to it."""

from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

from relspacy.cli import make_app
from relspacy.errors import RelspacyError

APP = make_app()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gold.rel").write_text("# d\n[Ann|a:P] founded [Orbix|o:O].\n> a role/founder o\n")


def run(command):
    return CliRunner().invoke(APP, command.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    "command",
    [
        "train missing -o gold.rel/model",
        "evaluate missing -o gold.rel/reports/scores.md",
        "extract gold.rel -m missing -o gold.rel/out.jsonl",
        "convert gold.rel file/out.jsonl",
    ],
)
def test_an_output_that_cannot_be_made_is_refused_before_the_work(command):
    Path("file").touch()
    with pytest.raises(RelspacyError, match=r"Cannot write .* is a file, not a folder"):
        run(command)


@pytest.mark.parametrize(("name", "plain"), [("scan.PDF", "plain text"), ("sheet.xlsx", "CSV")])
def test_an_office_file_is_not_blamed_on_its_encoding(name, plain):
    Path(name).write_bytes(b"\xff\x00")
    with pytest.raises(RelspacyError, match=f"Save it as {plain}"):
        run(f"inspect {name}")


@pytest.mark.parametrize("command", ["extract gold.rel", "search news.db Ann"])
def test_a_format_that_contradicts_the_ending_is_not_ignored(command):
    with pytest.raises(RelspacyError, match=r"ends in \.csv"):
        run(f"{command} --to csv -o out.jsonl")


def test_a_mistyped_label_is_not_taken_for_no_relation():
    run("index gold.rel -o news.db")
    assert "There are only: role/founder." in run("search news.db Ann --label founder").stderr
    assert "Wrote ann.csv" in run("search news.db Ann -o ann.csv --to csv").stderr


def test_a_model_in_the_corpuss_place_is_named_as_such():
    Path("model/vocab").mkdir(parents=True)
    Path("model/config.cfg").touch()
    with pytest.raises(RelspacyError, match="model is a pipeline"):
        run("evaluate gold.rel model")


def test_explain_takes_the_model_as_extract_does():
    with pytest.raises(RelspacyError, match="'missing' is neither"):
        run("explain -m missing")


@pytest.mark.parametrize("config", [b"", b"junk", b"\xff"])
def test_training_over_a_damaged_model_says_what_to_do(config):
    Path("model/vocab").mkdir(parents=True)
    Path("model/config.cfg").write_bytes(config)
    with pytest.raises(RelspacyError, match="model has a damaged config"):
        run("train gold.rel -o model")


def test_a_model_with_an_empty_file_is_not_taken_for_an_abort():
    spacy.blank("en").to_disk("model")
    Path("model/vocab/vectors").write_bytes(b"")
    with pytest.raises(RelspacyError, match="Cannot open the pipeline model"):
        run("explain -m model")


def test_the_usual_flags_are_known():
    assert f"(spaCy {spacy.__version__})" in run("--version").stdout
    assert "Train a pipeline" in run("train -h").stdout
