"""Writes Label Studio tasks with pre-annotations, and the labeling config that shows them."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, pairwise
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from relspacy.annotation.records import NAME, RelationRecord
from relspacy.formats.label_studio import ID_KEY, SUBTYPE_MARK
from relspacy.formats.links import SAME_ENTITY, anchors, count_losses, mentions_by_entity
from relspacy.formats.record import Record


def write(records: Iterable[Record], path: Path, lost: Counter[str]) -> None:
    tasks = (json.dumps(_task(record, lost), ensure_ascii=False) for record in records)
    path.write_bytes(("[\n" + ",\n".join(tasks) + "\n]\n").encode())


def labeling_config(records: list[Record]) -> str:
    """The project's config. Label Studio drops a link's labels unless this lists them."""
    view = Element("View")
    relations = SubElement(view, "Relations")
    for label in sorted({SAME_ENTITY, *(_label(r) for x in records for r in x.relations or ())}):
        SubElement(relations, "Relation", value=label)
    labels = SubElement(view, "Labels", name="label", toName="text")
    for label in sorted({entity.label for record in records for entity in record.entities or ()}):
        SubElement(labels, "Label", value=label)
    SubElement(view, "Text", name="text", value="$text")
    indent(view)
    return tostring(view, encoding="unicode")


def _label(relation: RelationRecord) -> str:
    return relation.label + (SUBTYPE_MARK + relation.subtype if relation.subtype else "")


def _task(record: Record, lost: Counter[str]) -> dict[str, Any]:
    count_losses(record, lost)
    data: dict[str, Any] = {"text": record.text}
    if record.id is not None:
        data[ID_KEY] = record.id
    if record.meta:
        data["meta"] = record.meta
    if record.entities is None:
        return {"data": data}
    prediction = {"model_version": "relspacy", "result": list(_results(record, lost))}
    return {"data": data, "predictions": [prediction]}


def _results(record: Record, lost: Counter[str]) -> Iterator[dict[str, Any]]:
    mentions, numbers = mentions_by_entity(record), count(1)
    ids = {entity_id: [f"m{next(numbers)}" for _ in found] for entity_id, found in mentions.items()}
    for entity in record.entities or ():
        for span_id, (start, end, kind, _) in zip(ids[entity.id], mentions[entity.id], strict=True):
            value = {
                "start": start,
                "end": end,
                "text": record.text[start:end],
                "labels": [entity.label],
            }
            region = {"id": span_id, "type": "labels", "from_name": "label", "to_name": "text"}
            yield region | {"value": value} | ({} if kind == NAME else {"meta": {"text": [kind]}})
    # Label Studio keeps one link from a region to another, so a pair's labels share it.
    links = {
        pair: _link(pair, "right", SAME_ENTITY) for row in ids.values() for pair in pairwise(row)
    }
    for relation in sorted(record.relations or (), key=lambda relation: relation.symmetric):
        head, tail = anchors(relation, mentions)
        pair = (ids[relation.head][head], ids[relation.tail][tail])
        direction = "bi" if relation.symmetric else "right"
        if pair in links and links[pair]["direction"] != direction:
            pair = pair[::-1]
        if pair not in links:
            links[pair] = _link(pair, direction, _label(relation))
            continue
        links[pair]["labels"].append(_label(relation))
        if links[pair]["direction"] != direction:
            lost["the symmetry of relations whose pair has directed ones both ways"] += 1
    yield from links.values()


def _link(pair: tuple[str, str], direction: str, label: str) -> dict[str, Any]:
    ends = {"from_id": pair[0], "to_id": pair[1]}
    return {"type": "relation", **ends, "direction": direction, "labels": [label]}
