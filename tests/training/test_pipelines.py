from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

import relspacy
from relspacy.cli import make_app
from relspacy.errors import RelspacyError
from relspacy.formats import read_docs
from relspacy.training.saving import check_output, save_pipeline

CONFIGS = Path(__file__).parents[2] / "configs"
PEOPLE = ["Ann Lee", "John Smith", "Maria Garcia", "David Cohen"]
TEXTS = [
    "[{}|p:Person] was born in [Paris|c:City].\n> p born_in c",
    "[{}|p:Person] wrote about [London|c:City].",
]
NEW = "Susan Miller was born in Boston. Peter Brown wrote about Madrid."


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("a corpus") / "people.rel"
    texts = [text.format(person) for text in TEXTS for person in PEOPLE]
    path.write_text("".join(f"# d{number}\n{text}\n\n" for number, text in enumerate(texts)))
    return path


@pytest.fixture(scope="module")
def bare(corpus):
    return relspacy.train(corpus, ner="none")


def run(*arguments):
    result = CliRunner().invoke(make_app(("train", "explain")), [*map(str, arguments)])
    assert result.exit_code == 0, result.exception
    return result.stdout


def test_the_commands_train_on_a_user_s_own_labels_and_explain_plain_text(corpus, tmp_path):
    run("train", corpus, "--output", tmp_path / "model")
    (relation,) = spacy.load(tmp_path / "model")(NEW)._.relations
    assert (str(relation), relation.tail.label) == ("Susan Miller -[born_in]-> Boston", "City")
    shown = run("explain", NEW, "Brown", "Madrid", "--model", tmp_path / "model")
    assert shown.startswith("Peter Brown -[born_in]-> Madrid: not found")
    assert "born" in run("explain", "--model", tmp_path / "model").partition("\n")[2]


@pytest.mark.parametrize("config", ["default.cfg", "thesis.cfg"])
def test_spacy_train_runs_our_configs(corpus, tmp_path, config):
    from spacy.cli.train import train

    paths = {"paths.train": str(corpus), "paths.dev": str(corpus)}
    train(CONFIGS / config, tmp_path, overrides=paths)
    assert spacy.load(tmp_path / "model-best").meta["performance"]["rel_micro_f"] == 1


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("treshold = 0.5", "treshold"),
        ('method = "best"', "'best'"),
        ('learner = {"@misc": "relspacy.SVM.v1"}', "SVM"),
        ("folds = 1", "not 1"),
    ],
)
def test_a_bad_setting_is_named(corpus, tmp_path, setting, cause):
    config = tmp_path / "bad.cfg"
    config.write_text(f"[components]\n[components.relation_classifier]\n{setting}\n")
    with pytest.raises(RelspacyError, match=cause):
        relspacy.train(corpus, config=config, ner="none")


def test_a_model_trained_with_a_parser_says_when_it_is_gone(corpus):
    pytest.importorskip("en_core_web_sm")
    nlp = relspacy.train(corpus, ner="none", annotator="en_core_web_sm")
    doc = read_docs(nlp, corpus)[0]
    with nlp.select_pipes(disable="parser"), pytest.raises(RelspacyError, match="no parse"):
        nlp(doc)


def test_saving_replaces_a_pipeline_and_nothing_else(bare, corpus, tmp_path):
    save_pipeline(bare, tmp_path / "model")
    save_pipeline(bare, tmp_path / "model")
    notes = tmp_path / "model" / "notes.txt"
    notes.write_text("mine")
    for folder in (tmp_path / "model", tmp_path, notes):
        with pytest.raises(RelspacyError):
            save_pipeline(bare, folder)
    assert notes.read_text() == "mine"
    with pytest.raises(RelspacyError, match="holds the corpus"):
        check_output(corpus.parent, [corpus])
