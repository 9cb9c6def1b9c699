import shutil

from typer.testing import CliRunner

from relspacy.cli import make_app
from relspacy.errors import RelspacyError
from relspacy.formats import read_records
from tests.formats.common import SAMPLES, facts


def convert(*arguments):
    return CliRunner().invoke(make_app(("convert",)), ["convert", *map(str, arguments)])


def test_it_reports_what_was_skipped_lost_and_written(tmp_path):
    result = convert(SAMPLES / "prodigy.jsonl", tmp_path / "tasks.json")
    assert "Skipped: tasks with the answer 'ignore' (1)" in result.stderr
    assert "Not held by label-studio: documents' tokens (1)" in result.stderr
    assert "documents: 1, entities: 3, mentions: 3, relations: 2" in result.stderr
    assert '<Relation value="based_in" />' in result.stdout
    assert len(facts(*read_records(tmp_path / "tasks.json"))) == 2


def test_it_never_writes_over_or_into_its_input(tmp_path):
    path = shutil.copy(SAMPLES / "prodigy.jsonl", tmp_path)
    assert isinstance(convert(path, path).exception, RelspacyError)
    assert isinstance(convert(tmp_path, tmp_path / "all.jsonl").exception, RelspacyError)


def test_an_unknown_ending_is_refused_unless_the_format_is_named(tmp_path):
    assert "Cannot write 'a.csv'" in str(convert(SAMPLES / "brat", tmp_path / "a.csv").exception)
    assert convert(SAMPLES / "brat", tmp_path / "v1.0", "--to", "brat").exit_code == 0
    assert (tmp_path / "v1.0" / "d1.ann").exists()
