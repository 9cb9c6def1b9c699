"""Facts for other tools: rows for pandas, CSV for a spreadsheet, a graph for networkx or Gephi."""

import csv
import json
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from relspacy.collection.fact import Fact
from relspacy.errors import RelspacyError
from relspacy.files import replacing

if TYPE_CHECKING:
    import networkx

COLUMNS = Fact._fields[: Fact._fields.index("meta")]
_EDGE_FIELDS = ("label", "subtype", "score", "symmetric", "inferred", "document", "evidence")
_LONGEST_CELL = 32_000  # Excel spills a longer one into the next row.
_FORMULA = re.compile(r"(?!-\d+(?:[.,]\d+)?\Z)(?:\s*[=+\-@]|[\t\r])")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_rows(facts: Iterable[Fact]) -> Iterator[dict[str, Any]]:
    """One flat dict a fact, as `pandas.DataFrame` takes them."""
    for fact in facts:
        meta = {f"meta.{key}": value for key, value in fact.meta.items()}
        yield dict(zip(COLUMNS, fact, strict=False)) | meta


def to_graph(facts: Iterable[Fact]) -> "networkx.MultiDiGraph":
    """A node for each entity, merged across documents, and an edge for each fact.

    A node is its entity's name, numbered if another entity has taken that name.
    """
    import networkx

    graph = networkx.MultiDiGraph()
    nodes: dict[str, str] = {}

    def node(key: str, name: str, label: str) -> str:
        if key not in nodes:
            name = unique = _xml_safe(name)
            while unique in graph:
                unique += f" #{len(nodes)}"
            nodes[key] = unique
            graph.add_node(unique, label=name, type=_xml_safe(label))
        return nodes[key]

    for number, fact in enumerate(facts):
        values = {name: getattr(fact, name) for name in _EDGE_FIELDS}
        graph.add_edge(
            node(fact.head_key, fact.head, fact.head_type),
            node(fact.tail_key, fact.tail, fact.tail_type),
            number,  # GraphML's edge ids are unique in the whole graph.
            **{
                name: _xml_safe(value) if isinstance(value, str) else value
                for name, value in values.items()
                if value is not None
            },
        )
    return graph


def write_facts(facts: Iterable[Fact], path: str | Path) -> None:
    """Write a .csv, .jsonl or .graphml file."""
    path = Path(path)
    ending = path.suffix.lower()
    if ending not in (".csv", ".jsonl", ".graphml"):
        raise RelspacyError(f"The output's name must end in .csv, .jsonl or .graphml, got {path}.")
    with replacing(path) as draft:
        if ending == ".graphml":
            import networkx

            networkx.write_graphml_xml(to_graph(facts), draft, named_key_ids=True)
        elif ending == ".csv":
            # Without the byte-order mark, Excel reads the file in a legacy encoding.
            with draft.open("w", encoding="utf-8-sig", newline="") as file:
                write_csv(facts, file)
        else:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                write_jsonl(facts, file)


def write_jsonl(facts: Iterable[Fact], file: TextIO) -> None:
    for row in to_rows(facts):
        file.write(json.dumps(row, ensure_ascii=False, default=str) + "\n")


def write_csv(facts: Iterable[Fact], file: TextIO) -> None:
    # The header names every key of `meta`, so the rows wait on disk until all have been seen.
    columns = dict.fromkeys(COLUMNS)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for row in to_rows(facts):
            columns |= dict.fromkeys(row)
            waiting.write(json.dumps(row, default=str) + "\n")
        waiting.seek(0)
        csv.writer(file).writerow(columns)
        # Quoted text stays one cell even in a spreadsheet that splits at semicolons.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        for row in map(json.loads, waiting):
            writer.writerow([_cell(row.get(column)) for column in columns])


def _cell(value: Any) -> Any:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    if len(value) > _LONGEST_CELL:
        value = value[:_LONGEST_CELL] + "…"
    return "'" + value if _FORMULA.match(value) else value


def _xml_safe(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)
