"""WebAnno TSV 3, as INCEpTION exports it: layers of spans, of chains and of relations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from relspacy.annotation.records import RelationRecord
from relspacy.errors import RelspacyError
from relspacy.formats.grouping import commonest
from relspacy.formats.record import Record
from relspacy.formats.source import Source, located, shown
from relspacy.formats.standoff import Standoff
from relspacy.formats.webanno_table import Layer, Row, Table, read_table, unescaped

_GRAMMAR = re.compile(r"\.api\.(lexmorph|segmentation|syntax|transform)\.")
_LABEL_FEATURES = ("value", "label", "labels", "entity", "type", "relation", "category")
_NO_LABEL = re.compile(r"|true|false|[\d.-]+|https?:.*")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_VALUE = re.compile(r"(.*?)(?:(?<!\\)\[(\d+(?:_\d+)?)\])?")
_LINK = re.compile(r".*->(\d+)-(\d+)")


class _Entry(NamedTuple):
    """One annotation's part of a row."""

    row: Row
    values: dict[str, str]  # By feature; "" where it has none.
    number: str | None  # Tells stacked annotations apart, and joins the rows of a long one.


@dataclass
class _Span:
    label: str
    start: int
    end: int


_Anchors = dict[tuple[str, str, str], str]  # Span ids by layer, address and number ("0": any).


def read(source: Source) -> Iterator[Record]:
    table = read_table(source)
    document = Standoff(table.text, source)
    spans: dict[str, _Span] = {}
    anchors: _Anchors = {}
    for layer in sorted(table.layers, key=lambda layer: ("SP", "CH", "RL").index(layer.kind)):
        entries = [entry for row in table.rows for entry in _entries(layer, row)]
        if _GRAMMAR.search(layer.name):
            source.skip(f"annotations of the layer {_short(layer.name)}", len(entries))
        elif layer.kind == "SP":
            found = _spans(layer, entries, anchors, source)
            for span_id, span in found.items():
                document.add_span(span_id, span.label, span.start, span.end)
            spans |= found
        elif layer.kind == "CH":
            _add_chains(document, layer, entries, spans)
        else:
            _add_relations(document, layer, entries, anchors, table, source)
    yield document.record(source.document_id, tokens=table.tokens, sentences=table.sentences)


def _short(name: str) -> str:
    return name.rpartition(".")[2]


def _entries(layer: Layer, row: Row) -> Iterator[_Entry]:
    cells = zip(layer.features or [""], row.cells[layer.columns], strict=True)
    stacks = {
        feature: [match for item in _STACKED.findall(cell) if (match := _VALUE.fullmatch(item))]
        for feature, cell in cells
        if cell != "_"
    }
    # A column may leave out the annotations that have no value in it.
    entries: dict[str | int, _Entry] = {}
    for feature, stack in stacks.items():
        for position, match in enumerate(stack):
            value, number = match.groups()
            key = number if number and layer.kind == "SP" and ";" not in value else position
            entry = entries.get(key)
            if entry is None or (number and not entry.number):
                entry = entries[key] = _Entry(row, entry.values if entry else {}, number)
            entry.values[feature] = "" if value in ("*", "_") else unescaped(value)
    yield from entries.values()


def _label_feature(layer: Layer, entries: list[_Entry]) -> str | None:
    """A feature with a usual name, or else the first whose values are words."""
    plain = [
        name for name in layer.features if not name.startswith(("BT_", "ROLE_")) and "." not in name
    ]
    usual = (name for wanted in _LABEL_FEATURES for name in plain if name.lower() == wanted)
    wordy = (x for x in plain if any(not _NO_LABEL.fullmatch(e.values.get(x, "")) for e in entries))
    return next(usual, None) or next(wordy, None)


def _label(layer: Layer, entry: _Entry, feature: str | None, source: Source) -> str:
    for name, value in entry.values.items():
        if value and name != feature and not name.startswith("BT_"):
            source.skip(f"values of the feature {_short(name)!r}")
    return entry.values.get(feature or "") or _short(layer.name)


def _spans(
    layer: Layer, entries: list[_Entry], anchors: _Anchors, source: Source
) -> dict[str, _Span]:
    spans: dict[str, _Span] = {}
    feature = _label_feature(layer, entries)
    for position, entry in enumerate(entries):
        row = entry.row
        span_id = f"{_short(layer.name)}-{entry.number or f'{row.address}-{position}'}"
        if span := spans.get(span_id):
            span.start, span.end = min(span.start, row.start), max(span.end, row.end)
        else:
            spans[span_id] = _Span(_label(layer, entry, feature, source), row.start, row.end)
        anchors[layer.name, row.address, entry.number or "0"] = span_id
        anchors.setdefault((layer.name, row.address, "0"), span_id)
    return spans


def _add_chains(
    document: Standoff, layer: Layer, entries: list[_Entry], spans: dict[str, _Span]
) -> None:
    """A chain is an entity. It takes the type of the spans that its links coincide with."""
    chains: dict[str, dict[str, _Span]] = {}
    for row, values, _ in entries:
        link = _LINK.fullmatch(values.get("referenceRelation", ""))
        if not link:
            raise RelspacyError(f"{row.where}: expected a link such as *->1-2, got {shown(values)}")
        new = _Span(values.get("referenceType") or _short(layer.name), row.start, row.end)
        span_id = f"{_short(layer.name)}-{link[1]}-{link[2]}"
        span = chains.setdefault(link[1], {}).setdefault(span_id, new)
        span.start, span.end = min(span.start, row.start), max(span.end, row.end)
    by_place = {(span.start, span.end): span_id for span_id, span in reversed(spans.items())}
    for links in chains.values():
        # A span goes to one chain only, or two chains that share it would become one entity.
        ids = [by_place.pop((link.start, link.end), span_id) for span_id, link in links.items()]
        typed = [spans[span_id] for span_id in ids if span_id in spans]
        label = commonest(span.label for span in typed or links.values())
        for span_id in ids:
            if span_id in links:
                document.add_span(span_id, label, links[span_id].start, links[span_id].end)
        document.join(ids)


def _add_relations(
    document: Standoff,
    layer: Layer,
    entries: list[_Entry],
    anchors: _Anchors,
    table: Table,
    source: Source,
) -> None:
    """A relation stands in the row of its target, and names the row of its source."""
    if not layer.features or not layer.features[-1].startswith("BT_"):
        raise RelspacyError(f"the relation layer {layer.name} names no base layer with BT_")
    base, feature = layer.features[-1].removeprefix("BT_"), _label_feature(layer, entries)
    rows = {row.address: row for row in table.rows}
    bases = [base] if any(x.name == base for x in table.layers) else [x.name for x in table.layers]

    def span_at(address: str, number: str) -> str:
        if _GRAMMAR.search(base) and address in rows:
            if address not in document:
                document.add_span(address, _short(base), rows[address].start, rows[address].end)
            return address
        for name in bases:
            if (name, address, number) in anchors:
                return anchors[name, address, number]
        raise RelspacyError(f"a relation names the span at {address}[{number}], and none is there")

    for entry in entries:
        head_number, _, tail_number = (entry.number or "0_0").partition("_")
        with located(entry.row.where):
            head = span_at(entry.values.get(layer.features[-1], "_"), head_number)
            tail = span_at(entry.row.address, tail_number or "0")
            document.add_link(RelationRecord(head, _label(layer, entry, feature, source), tail))
