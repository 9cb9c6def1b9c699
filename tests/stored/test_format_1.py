"""What version 0.1.0 saved must open in every later version. Never make these files again."""

import zipfile
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import DocBin

from relspacy.formats import read_docs

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["default", "thesis"])
def test_a_saved_pipeline_gives_the_same_relations_and_scores(name, tmp_path):
    zipfile.ZipFile(HERE / "pipelines-format-1.zip").extractall(tmp_path)
    nlp = spacy.load(tmp_path / name)
    docs = nlp.pipe(read_docs(nlp, HERE / "docs-format-1.spacy"))
    found = [(str(relation), relation.score) for doc in docs for relation in doc._.relations]
    expected = srsly.read_json(tmp_path / f"{name}.json")
    assert found == [(fact, pytest.approx(score, abs=2e-3)) for fact, score in expected]


def test_saved_docs_keep_their_annotations():
    first, *_ = DocBin().from_disk(HERE / "docs-format-1.spacy").get_docs(spacy.blank("en").vocab)
    assert [str(relation) for relation in first._.relations] == [
        "Ana Ruiz -[role/founder]-> Orbix",
        "Ana Ruiz <-[social/sibling]-> Luis",
    ]
    assert [mention.kind for mention in first._.entities[0].mentions] == ["name", "pronoun"]
