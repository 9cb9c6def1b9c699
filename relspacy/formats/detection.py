"""Recognises a file's format from its ending and its content."""

import re
from typing import Any

from relspacy.formats.source import Source

JSON_FORMATS = ("jsonl", "label-studio", "prodigy", "doccano", "docred", "spert", "bioc")
_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")
_BY_ENDING = {".rel": "markup", ".spacy": "spacy", ".ann": "brat"}
_BY_START = {
    "pubtator": re.compile(r"\s*[^|\s]+\|t\|"),
    "semeval": re.compile(r'\s*\d+\s+".*<e[12]>'),
    "webanno": re.compile(r"\s*#FORMAT=WebAnno TSV 3"),
    "ace": re.compile(r"(?s)\s*(?=<).*<source_file[\s>]"),
    "bioc": re.compile(r"(?s)\s*(?=<).*(<|DOCTYPE )collection[\s>]"),
}


def detect(source: Source) -> str | None:
    """The name of the format, or None for a file that is no corpus."""
    if source.ending in _BY_ENDING:
        return _BY_ENDING[source.ending]
    if source.name.name.lower().endswith(".apf.xml"):
        return "ace"
    # In a folder, a text that opens with a bracket may be just a text.
    if source.ending in _JSON_ENDINGS or (source.is_named and re.match(r"\s*[\[{]", source.start)):
        return _json_format(source)
    if source.ending == ".txt" and source.beside(f"{source.name.stem}.ann"):
        return None
    return next((name for name, start in _BY_START.items() if start.match(source.start)), None)


def _json_format(source: Source) -> str | None:
    items = [item for _, item in source.json_items if isinstance(item, dict)]
    if telling := next(filter(None, map(_format_of, items)), None):
        return telling
    has_text = any("text" in item for item in items)
    return "jsonl" if has_text or source.is_named or (items and source.ending == ".jsonl") else None


def _format_of(item: dict[str, Any]) -> str | None:
    """None where several formats look alike, as with a document that has no annotations."""
    entity, relation = _first(item, "entities"), _first(item, "relations")
    if isinstance(entity, dict) and "mentions" in entity:
        return "jsonl"
    if "vertexSet" in item or ("sents" in item and "text" not in item):
        return "docred"
    if isinstance(_first(item, "documents", "passages", "PubTator3"), dict) and "text" not in item:
        return "bioc"
    if isinstance(item.get("data"), dict) and "text" not in item:
        return "label-studio"
    if {"annotation_id", "annotator"} <= item.keys():
        return "label-studio"
    if isinstance(_first(item, "tokens"), str) and ("text" not in item or entity):
        return "spert"
    if "_task_hash" in item or _has(_first(item, "spans"), "start") or _has(relation, "child"):
        return "prodigy"
    if _has(entity, "start_offset") or isinstance(
        _first(item, "entities", "label", "labels"), list
    ):
        return "doccano"
    return None


def _first(item: dict[str, Any], *keys: str) -> Any:
    return next(
        (item[key][0] for key in keys if isinstance(item.get(key), list) and item[key]), None
    )


def _has(value: Any, key: str) -> bool:
    return isinstance(value, dict) and key in value
