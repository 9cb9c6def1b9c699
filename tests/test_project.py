import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from relspacy.formats import ReadOptions, read_records
from scripts.split_corpus import split

ROOT = Path(__file__).parent.parent


def test_constructions_are_never_tested_on():
    training, extra, test = split(ROOT / "corpus", "", "constructions", ReadOptions(), Counter())
    articles = {record.text for record in read_records(ROOT / "corpus/articles")}
    assert {record.text for record in test} == articles - {record.text for record in training}
    assert {record.text for record in training} < articles
    assert abs(len(test) - len(articles) / 5) < 1
    assert len(training + extra + test) == len(list(read_records(ROOT / "corpus")))


def test_a_given_test_set_is_taken_out_of_training():
    articles, skipped = ROOT / "corpus/articles", Counter()
    training, _, (test,) = split(articles, str(min(articles.iterdir())), "", ReadOptions(), skipped)
    assert test not in training
    assert skipped["training documents that are also in the test set"] == 1


def test_the_project_scores_a_users_corpus_in_a_folder_with_spaces(tmp_path):
    project, export = tmp_path / "my project", tmp_path / "Ann's export"
    for name in ("scripts", "configs"):
        shutil.copytree(ROOT / name, project / name)
    shutil.copy(ROOT / "project.yml", project)
    export.mkdir()
    for article in sorted((ROOT / "corpus/articles").iterdir())[:10]:
        shutil.copy(article, export)
    for step in ("convert", "train", "evaluate"):
        command = [sys.executable, "-m", "weasel", "run", step, project, "--vars.corpus", export]
        subprocess.run(command, check=True)
    for name, setting in (("report", "given"), ("report-plain-text", "predicted")):
        scores = json.loads((project / f"output/{name}.json").read_text(encoding="utf-8"))
        assert (scores["entities"], scores["documents"]) == (setting, 2)
        assert scores["micro"]["correct"] > 0
        assert "<polyline" in (project / f"output/{name}.html").read_text(encoding="utf-8")
