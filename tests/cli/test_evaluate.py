import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest
from typer.testing import CliRunner

from relspacy.cli import make_app
from relspacy.errors import RelspacyError
from relspacy.evaluation import cross_validate, evaluate
from relspacy.evaluation.runs import split_folds, unlabelled_doc
from relspacy.formats import doc_to_record, read_records, write_records
from relspacy.formats.markup import parse_markup
from relspacy.training import train, train_on_records

THESIS = Path(__file__).parents[2] / "configs/thesis.cfg"
NAMES = ["Ada", "Ben", "Cyd", "Dov", "Eli", "Fay"]
SENTENCES = {
    "married": "> a ~social/spouse b",
    "hired": "> b staff/employee a",
    "trained": "> b staff/trainee a",
    "ignored": "",
}


def documents():
    return [
        next(parse_markup(f"# {a}-{verb}-{b}\n[{a}|a:PERSON] {verb} [{b}|b:PERSON].\n{fact}"))
        for a, b in permutations(NAMES, 2)
        for verb, fact in SENTENCES.items()
    ]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A model that gets `test.jsonl` right, but for one document that is labelled wrongly."""
    folder, records = tmp_path_factory.mktemp("with spaces"), documents()
    write_records(records[:100], folder / "train.jsonl")
    write_records([replace(records[100], relations=[]), *records[101:]], folder / "test.jsonl")
    train(folder / "train.jsonl", ner="none").to_disk(folder / "model")
    train(folder / "train.jsonl", ner="none", config=THESIS).to_disk(folder / "thesis")
    return folder


@pytest.fixture
def run(folder, monkeypatch):
    monkeypatch.chdir(folder)
    app = make_app(("evaluate", "experiment"))
    return lambda line, *more: CliRunner().invoke(
        app, [*line.split(), *more], catch_exceptions=False
    )


@pytest.fixture
def scores(run, tmp_path):
    def scores(line):
        assert run(line, "--output", str(tmp_path / "scores.json")).stdout == ""
        return json.loads((tmp_path / "scores.json").read_text(encoding="utf-8"))

    return scores


def test_the_table_names_its_setting_and_the_errors_their_sentence(run):
    printed = run("evaluate model test.jsonl --errors").stdout
    assert "given entities, 20 documents" in printed
    assert "all (micro) 93.3 100.0 96.6 14 15" in " ".join(printed.split())
    assert "Fay married Ada." in printed


def test_two_models_are_compared(scores):
    found = scores("evaluate model test.jsonl --against thesis")
    assert found["symmetric_labels"] == ["social"]
    assert found["compared_with"]["symmetric_labels"] == ["social", "staff"]
    assert found["difference"] == {"f1": 0, "low": 0, "high": 0, "p_value": 1}


def test_a_high_threshold_finds_less(scores):
    assert scores("evaluate thesis test.jsonl --threshold 1")["micro"]["predicted"] == 0


@pytest.mark.parametrize(
    ("settings", "symmetric"),
    [("", 1), ("thesis", 2), ("--config thesis/config.cfg", 2)],
)
def test_folds_score_every_document_once_with_the_settings_named(scores, settings, symmetric):
    found = scores(f"evaluate {settings} train.jsonl --folds 2")
    assert (found["documents"], found["micro"]["correct"]) == (100, 75)
    assert len(found["symmetric_labels"]) == symmetric


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("evaluate missing test.jsonl", "'missing' is neither"),
        ("evaluate model thesis test.jsonl", "use --against"),
        ("evaluate model test.jsonl --lang de", "add --folds"),
        ("evaluate model test.jsonl --output x.csv", "x.csv: a report"),
        ("evaluate model test.jsonl --entities predicted", "--ner none"),
        ("evaluate test.jsonl --folds 21", "21 folds.* is 20"),
        ("experiment test.jsonl test.jsonl", "also in the test set"),
    ],
)
def test_a_mistaken_command_says_what_to_do(run, line, message):
    with pytest.raises(RelspacyError, match=message):
        run(line)


def test_a_report_never_replaces_the_corpus(run, tmp_path):
    corpus = tmp_path / "export.json"
    corpus.write_text("[]")
    with pytest.raises(RelspacyError, match="part of the corpus"):
        run("evaluate model", str(corpus), "--output", str(corpus))
    assert corpus.read_text() == "[]"


def test_no_fold_trains_on_a_copy_of_its_test_text():
    records = documents()[:10]
    records += [replace(record, id="copy", text=record.text + "\n") for record in records]
    folds = list(split_folds(records, 3))
    assert sorted(len(held_out) for _, held_out in folds) == [6, 6, 8]
    for training, held_out in folds:
        assert {r.text.strip() for r in training}.isdisjoint(r.text.strip() for r in held_out)


def test_cross_validation_cannot_recall_what_it_tests_on():
    marked = "# d\n[A|a:X] w{0}a w{0}b w{0}c [B|b:X].\n> a label{0} b"
    records = [next(parse_markup(marked.format(number))) for number in range(6)]

    def fit(training):
        return train_on_records({"": training}, config=THESIS, ner="none")

    assert evaluate(fit(records), records).micro.correct == 6
    assert cross_validate(fit, records, 2).micro.correct == 0


def test_the_model_sees_no_gold_and_keeps_its_threshold(folder):
    nlp, records = train(folder / "train.jsonl", ner="none"), documents()
    assert doc_to_record(unlabelled_doc(nlp, records[0])).relations is None
    assert doc_to_record(unlabelled_doc(nlp, records[0], given_entities=False)).entities is None
    assert evaluate(nlp, records, curves=True).curve()[-1].recall == 1
    assert nlp.get_pipe("relation_classifier").threshold is None
    renamed = [r._replace(label="wed") for r in records[0].relations]
    with pytest.raises(RelspacyError, match="social, staff, and the corpus wed"):
        evaluate(nlp, [replace(records[0], relations=renamed)])


def test_experiments_give_nine_tables_and_agree_with_the_thesis_config(run, tmp_path):
    articles = list(read_records(THESIS.parents[1] / "corpus/articles"))
    write_records(articles[:5], tmp_path / "train.jsonl")
    write_records(articles[4:7], tmp_path / "test.jsonl")
    outputs = [f"--output={tmp_path}/tables.{ending}" for ending in ("json", "md", "html")]
    corpora = [str(tmp_path / name) for name in ("train.jsonl", "test.jsonl")]
    result = run("experiment --future-work", *corpora, *outputs)
    assert "also in the test set (1)" in result.stderr
    for ending in ("md", "html"):
        content = (tmp_path / f"tables.{ending}").read_text(encoding="utf-8")
        assert all(f"Table {number}." in content for number in range(1, 10))
    found = json.loads((tmp_path / "tables.json").read_text(encoding="utf-8"))
    nlp = train_on_records({"": articles[:4]}, config=THESIS, ner="none")
    expected = evaluate(nlp, articles[4:7]).confusion.matrix.tolist()
    runs = {(x["learner"], len(x["features"])): x["confusion"] for x in found["runs"]}
    assert (len(found["runs"]), len(found["variations"])) == (45, 5)
    assert found["best"]["pairs"]["confusion"] == runs["MaxEnt", 4] == expected
    assert runs["Naive Bayes", 4] != expected != runs["Winnow", 4]
    for variation in found["variations"].values():
        change = variation["micro"]["f"] - found["best"]["pairs"]["micro"]["f"]
        assert variation["difference"]["f1"] == pytest.approx(change)
