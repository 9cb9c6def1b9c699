import json
import re
from dataclasses import replace

import pytest

from relspacy.annotation.records import RelationRecord
from relspacy.display.report import Report
from relspacy.display.tables import Table, as_markdown, as_text
from relspacy.errors import RelspacyError
from relspacy.evaluation import score
from relspacy.formats.markup import parse_markup

MARKUP = '<b x="1">&'


def evaluation(labels=("role",), marked="[Ann|a:P] and [Bob|b:P] run [Orbix|o:O]."):
    (record,) = parse_markup(f"# {MARKUP}\n{marked}")
    gold = [RelationRecord("a", label, "o") for label in labels]
    guess = [RelationRecord(head, labels[0], "o", score=s) for head, s in (("a", 0.9), ("b", 0.6))]
    return score([replace(record, relations=gold)], [replace(record, relations=guess)])


def test_text_columns_line_up_under_their_groups():
    rows = [["a\n\x1b", 0.5, 1200], ["bb", None, 3]]
    table = Table("T", ["Name", "P", "N"], rows, "A note.", ["", "A long group", "A long group"])
    assert as_text([table]).splitlines() == [
        "T",
        "      A long group",
        "Name      P      N",
        "----  -----  -----",
        "a      50.0  1,200",
        "bb        –      3",
        "A note.",
    ]


def test_a_label_cannot_break_a_markdown_table():
    assert "| a\\|b\\<i> | 1 |" in as_markdown([Table("T", ["L", "N"], [["a|b<i>", 1]])])


def test_users_text_stays_text_in_the_page():
    scored = evaluation([MARKUP], f"[Ann|a:P] and [{MARKUP}|b:P] run [Orbix|o:O].")
    page = Report(MARKUP, [(MARKUP, scored), (MARKUP, scored)], errors=True).to_html()
    assert "<b " not in page
    assert "and &lt;b x=&#34;1&#34;&gt;&amp; run Orbix." in page
    assert not re.search(r"<script|src=|href=|url\(", page)


def test_the_curve_has_recall_across_and_precision_upwards():
    page = Report("T", [("m", evaluation(["role", "at"]))]).to_html()
    assert re.findall(r'points="(.*?) "', page) == ["50.0,0.0 50.0,50.0", "100.0,0.0 100.0,50.0"]


def test_the_heat_map_shades_by_the_share_of_the_gold_label():
    page = Report("T", [("m", evaluation())]).to_html()
    assert re.findall(r'class="(right|wrong)".*?title="(.*?)"', page) == [
        ("right", "100.0% of gold role, predicted as role"),
        ("wrong", "50.0% of gold unrelated, predicted as role"),
        ("right", "50.0% of gold unrelated, predicted as unrelated"),
    ]


def test_many_labels_do_not_flood_the_terminal():
    text = Report("T", [("m", evaluation([f"label-{n}" for n in range(40)]))]).to_text()
    assert max(map(len, text.splitlines())) <= 100
    assert re.search(r"label-0 +unrelated +1\n", text)


@pytest.mark.parametrize("ending", ["txt", "md", "json", "HTML"])
def test_every_format_names_its_setting_and_lists_errors(tmp_path, ending):
    Report("T", [("m", evaluation())], errors=True).write(tmp_path / f"report.{ending}")
    content = (tmp_path / f"report.{ending}").read_text(encoding="utf-8")
    assert "Ann and Bob run Orbix." in content
    if ending == "json":
        assert json.loads(content)["entities"] == "given"
    else:
        assert "given entities" in content


def test_an_unknown_ending_is_refused(tmp_path):
    with pytest.raises(RelspacyError, match=r"report\.pdf.*\.html"):
        Report("T", [("m", evaluation())]).write(tmp_path / "report.pdf")
