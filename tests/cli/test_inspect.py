from typer.testing import CliRunner

from relspacy.cli import make_app
from tests.formats.common import SAMPLES


def test_it_prints_counts_and_problems():
    arguments = ["inspect", str(SAMPLES / "brat"), str(SAMPLES / "docred.json")]
    printed = " ".join(CliRunner().invoke(make_app(("inspect",)), arguments).stdout.split())
    assert "based_in 1 50.0 1 ORG -> LOC" in printed
    assert "Relations whose entities share no sentence: 1 (d1)" in printed
    assert "Test documents that are also in the corpus: 1 (d1)" in printed
