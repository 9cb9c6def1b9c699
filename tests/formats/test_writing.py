import json
from dataclasses import replace

import pytest
import spacy
from spacy.tokens import DocBin

from relspacy.errors import RelspacyError
from relspacy.formats import Record, read_records, write_records
from relspacy.formats.markup import parse_markup
from tests.formats.common import SAMPLES, words


@pytest.fixture
def record():
    return next(read_records(SAMPLES / "own.jsonl"))


@pytest.mark.parametrize("name", ["a.jsonl", "a.spacy", "a.json"])
def test_a_failure_leaves_the_old_output_whole(tmp_path, record, name):
    def failing():
        yield record
        raise RelspacyError("bad")

    (tmp_path / name).write_text("old")
    with pytest.raises(RelspacyError, match="bad"):
        write_records(failing(), tmp_path / name)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


def test_a_folder_of_corrections_is_never_replaced(tmp_path, record):
    write_records([record], tmp_path / "brat")
    with pytest.raises(RelspacyError, match="not an empty folder"):
        write_records([record], tmp_path / "brat")


def test_ids_neither_leave_the_folder_nor_overwrite_each_other(tmp_path, record):
    ids = [
        "../x",
        str(tmp_path / "y"),
        "..",
        "a",
        "A",
        "a",
        None,
        "",
        ".z",
        "é" * 300,
        "a\0",
        "v1.2",
    ]
    write_records([replace(record, id=name) for name in ids], tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert len(list(read_records(tmp_path / "out"))) == len(ids)


def test_what_brat_cannot_hold_is_counted(tmp_path, record):
    relations = [r._replace(score=0.5, label="works for") for r in record.relations]
    lost = write_records([replace(record, relations=relations, meta={"a": 1})], tmp_path / "out")
    assert lost == {
        "scores of relations": 2,
        "spaces in labels (they become _)": 2,
        "documents' meta": 1,
    }


def test_a_link_joins_the_mentions_in_the_evidence(tmp_path):
    (record,) = parse_markup("# d\n[A|a:P] [B|b:P]. {She|a} wed {him|b}.\n> a wed b\n")
    relation = record.relations[0]._replace(evidence=((5, 17),))
    write_records([replace(record, relations=[relation])], tmp_path / "a.json")
    (task,) = json.loads((tmp_path / "a.json").read_text())
    results = task["predictions"][0]["result"]
    texts = {result["id"]: result["value"]["text"] for result in results if "value" in result}
    assert (texts[results[-1]["from_id"]], texts[results[-1]["to_id"]]) == ("She", "him")


def test_a_docbin_without_user_data_gives_its_ents_or_an_error(tmp_path):
    doc, path = spacy.blank("en")("To Oslo"), tmp_path / "a.spacy"
    DocBin(docs=[doc]).to_disk(path)
    with pytest.raises(RelspacyError, match="store_user_data=True"):
        list(read_records(path))
    doc.ents = [doc.char_span(3, 7, "GPE")]
    DocBin(docs=[doc]).to_disk(path)
    (back,) = read_records(path)
    assert (words(back), back.relations) == ([("GPE", "Oslo")], None)


def test_a_docbin_has_ents_for_an_ner_and_keeps_unannotated_documents(tmp_path, record):
    write_records([record, Record("Plain")], tmp_path / "a.spacy")
    doc, _ = DocBin().from_disk(tmp_path / "a.spacy").get_docs(spacy.vocab.Vocab())
    assert [span.text for span in doc.ents] == ["Åse Lie", "Nordlys", "Oslo"]
    assert list(read_records(tmp_path / "a.spacy"))[1].entities is None
