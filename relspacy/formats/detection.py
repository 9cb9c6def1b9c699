"""Recognises a file's format from its ending and its content."""

import re

from relspacy.formats.source import Source

_BY_ENDING = {".rel": "markup"}
_BY_START = {
    "pubtator": re.compile(r"\s*[^|\s]+\|t\|"),
    "semeval": re.compile(r'\s*\d+\s+".*<e[12]>'),
}
_JSON_ENDINGS = (".json", ".jsonl", ".ndjson")


def detect(source: Source) -> str | None:
    if source.ending in _BY_ENDING:
        return _BY_ENDING[source.ending]
    if source.ending in _JSON_ENDINGS:
        first = source.json_items[0][1] if source.json_items else None
        return "docred" if isinstance(first, dict) and "vertexSet" in first else "jsonl"
    start = source.decode(source.data[:4096], errors="replace")
    return next((name for name, pattern in _BY_START.items() if pattern.match(start)), None)
