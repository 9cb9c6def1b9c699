import csv
import io

import networkx
import pytest

from relspacy.collection import facts, to_graph, to_rows, write_facts
from relspacy.collection.listing import write_table
from relspacy.errors import RelspacyError


def test_rows_keep_the_source_of_every_fact(news):
    assert next(to_rows(facts(news))) == {
        "document": "founding",
        "head": "Marie Curie",
        "head_type": "PERSON",
        "label": "role",
        "subtype": "founder",
        "tail": "Radium Institute",
        "tail_type": "ORGANIZATION",
        "score": 0.9,
        "symmetric": False,
        "inferred": False,
        "evidence": "Marie Curie founded the Radium Institute.",
        "meta.date": "3 May 1909",
    }


def test_the_graph_merges_full_names_of_one_type_and_nothing_else(news):
    graph = to_graph(facts(news))
    labels = [label for _, label in graph.nodes(data="label")]
    assert [labels.count(name) for name in ("Radium Institute", "Marie Curie", "Smith")] == [
        1,
        2,
        2,
    ]
    edges = graph["Marie Curie"]["Radium Institute"].values()
    assert [edge["document"] for edge in edges] == ["founding", "founding", "visit"]


def test_no_cell_is_a_formula_and_excel_reads_the_accents(news, tmp_path):
    fact = next(facts(news))
    odd = fact._replace(
        document="=1+1", head="@José", label="+x", tail=" -2+3", meta={"n": "-5", "late": "a;=b"}
    )
    write_facts([fact, odd], tmp_path / "a.csv")
    content = (tmp_path / "a.csv").read_bytes().decode()
    assert content.startswith("\ufeffdocument,") and '"a;=b"' in content
    _, row = csv.DictReader(io.StringIO(content[1:]))
    cells = [row[name] for name in ("document", "head", "label", "tail", "meta.n", "score")]
    assert cells == ["'=1+1", "'@José", "'+x", "' -2+3", "-5", "0.9"]


def test_graphml_holds_any_name_and_gives_each_edge_its_own_id(news, tmp_path):
    first, *rest = facts(news)
    odd = first._replace(head='<b>&"\x0c', head_key="odd", score=None, subtype=None)
    write_facts([odd, *rest], tmp_path / "a.graphml")
    graph = networkx.read_graphml(tmp_path / "a.graphml", force_multigraph=True)
    assert graph.nodes['<b>&"\ufffd']["type"] == "PERSON"
    assert len({key for *_, key in graph.edges(keys=True)}) == 8


def test_an_unknown_ending_is_refused(news, tmp_path):
    with pytest.raises(RelspacyError, match=r"must end in \.csv"):
        write_facts(facts(news), tmp_path / "a.xlsx")


def test_a_document_cannot_steer_the_terminal(news):
    file = io.StringIO()
    write_table([next(facts(news))._replace(document="a\nb", head="\x1b[2J東京")], file)
    header, row = file.getvalue().splitlines()
    assert "\x1b" not in row
    assert row.index("role/founder") + 2 == header.index("Relation")  # Two wide characters.
