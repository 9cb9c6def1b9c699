import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from relspacy.collection import index, search
from relspacy.collection.searching import similar_names
from relspacy.errors import RelspacyError

SAVED = Path(__file__).with_name("index-format-1.db")


@pytest.fixture
def db(news, tmp_path):
    index(news, tmp_path / "news.db")
    return tmp_path / "news.db"


def brief(facts):
    return [(fact.document, fact.subtype) for fact in facts]


def test_two_names_give_the_documents_that_relate_them_not_those_that_name_both(db):
    expected = [("founding", "founder"), ("founding", "leader"), ("visit", "employee")]
    assert brief(search(db, "Marie Curie", "Radium Institute")) == expected
    assert brief(search(db, "the radium  institute", "CURIE")) == expected
    assert search(db, "Curie", "Radium Institute")[0].evidence == (
        "Marie Curie founded the Radium Institute."
    )


def test_accents_and_periods_need_not_be_typed(db):
    assert brief(search(db, "malaga") + search(db, "US")) == [
        ("hospice", "based"),
        ("visit", "located"),
    ]


def test_one_name_is_filtered_and_ordered(db):
    assert [fact.score for fact in search(db, "Curie")] == [0.95, 0.9, 0.8, 0.7, 0.5]
    assert brief(search(db, "Curie", subtype="Leader")) == [("founding", "leader")]
    assert brief(search(db, "Curie", label="role/leader")) == [("founding", "leader")]
    assert brief(search(db, "Curie", label="role", min_score=0.8)) == [("founding", "founder")]
    by_date = search(db, "Marie Curie", label="at", by_date=True)
    assert [fact.document for fact in by_date] == ["both-named", "visit", "hospice"]


def test_only_the_same_type_and_full_name_are_one_entity(db):
    assert len({fact.head_key for fact in search(db, "Marie Curie")}) == 2
    assert "hospice" not in {fact.document for fact in search(db, "Curie")}
    one, other = search(db, "Smith")
    assert one.head_key != other.head_key and one.tail_key != other.tail_key


def test_indexing_again_replaces_the_document_and_its_aliases(db, news):
    assert index(replace(news[0], relations=[]), db) == 1
    assert brief(search(db, "Radium Institute")) == [("visit", "employee")]
    assert search(db, "Curie") == []
    assert index(news, db) == 4
    assert len(search(db, "Curie")) == 5


def test_a_run_that_fails_changes_nothing(db, news, tmp_path):
    emptied = replace(news[0], relations=[])
    before = search(db, "Curie")
    for path in (db, tmp_path / "new.db"):
        with pytest.raises(RelspacyError, match="Two documents have the id 'founding'"):
            index([emptied, emptied], path)
    assert search(db, "Curie") == before
    assert list(tmp_path.iterdir()) == [db]


def test_a_document_that_could_not_be_found_again_is_refused(db, news):
    with pytest.raises(RelspacyError, match="has no id"):
        index(replace(news[0], id=None), db)


def test_names_and_ids_are_never_sql(db, news):
    odd = "x'); DROP TABLE relations; --%"
    record = news[2]
    entities = [record.entities[0]._replace(name=odd), *record.entities[1:]]
    index(replace(record, id=odd, entities=entities), db)
    assert [(fact.document, fact.head) for fact in search(db, odd)] == [(odd, odd)]
    assert search(db, "%") == search(db, "Curie", label="' OR 1 --") == []


def test_an_unknown_name_gets_suggestions(db):
    assert similar_names(db, "Radium") == ["radium institute"]
    assert similar_names(db, "Marie Curry") == ["marie curie"]
    assert similar_names(db, "Paris") is None


def test_an_index_saved_in_format_1_still_opens_and_grows(db, news, tmp_path):
    saved = shutil.copy(SAVED, tmp_path / "saved.db")
    assert search(saved, "Marie Curie") == search(db, "Marie Curie") != []
    index(replace(news[0], id="later"), saved)
    assert len({fact.head_key for fact in search(saved, "Radium Institute")}) == 1


def test_a_newer_index_is_refused(db):
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("PRAGMA user_version = 2")
    with pytest.raises(RelspacyError, match=r"format 2.*Upgrade"):
        search(db, "Curie")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:9000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b'{"date"', b'?"date"'),
        lambda data: data.replace(b"founded the", b"founded\xff\xffhe"),
    ],
)
def test_a_damaged_index_is_named_as_such(db, damage):
    db.write_bytes(damage(db.read_bytes()))
    with pytest.raises(RelspacyError, match="is damaged"):
        search(db, "Curie")


def test_someone_elses_file_is_left_alone(news, tmp_path):
    text, database = tmp_path / "notes.txt", tmp_path / "other.db"
    text.write_text("My notes " * 100)
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("CREATE TABLE documents (x)")
    for path in (text, database):
        before = path.read_bytes()
        with pytest.raises(RelspacyError, match="not a relspacy index"):
            index(news, path)
        assert path.read_bytes() == before


def test_searching_a_missing_index_does_not_make_one(tmp_path):
    with pytest.raises(RelspacyError, match="no such index"):
        search(tmp_path / "gone.db", "Curie")
    assert not list(tmp_path.iterdir())
