"""SemEval-2010 task 8: a numbered sentence with two marked nouns, its label and a comment."""

import re
from collections.abc import Iterator

from relspacy.annotation.records import NOMINAL, EntityRecord, MentionRecord, RelationRecord
from relspacy.errors import RelspacyError
from relspacy.formats.checks import checked
from relspacy.formats.record import UNTYPED, Record
from relspacy.formats.source import Source, located, shown

_SENTENCE = re.compile(r'(\d+)\s+"(.*)"')
_LABEL = re.compile(r"Other|(?P<label>[^()]+?)\s*\(\s*(?P<head>e[12])\s*,\s*(?P<tail>e[12])\s*\)")
_TAG = re.compile(r"<(/?e[12])>")


def read(source: Source) -> Iterator[Record]:
    blocks: list[list[tuple[str, str]]] = []
    for where, line in source.lines():
        if not blocks or re.match(r"\s*\d+\s", line):
            blocks.append([])
        blocks[-1].append((where, line.strip()))
    is_labelled = any(len(block) > 1 for block in blocks)
    for (where, sentence), *rest in blocks:
        with located(where):
            number, text, entities = _parse_sentence(sentence)
            if is_labelled and not rest:
                raise RelspacyError(f"the sentence {number} has no label, and others have")
        relations = _parse_label(*rest[0]) if rest else None
        comment = " ".join(_parse_comment(*line) for line in rest[1:]).strip()
        meta = {"comment": comment} if comment else {}
        with located(where):
            yield checked(
                Record(text, number, entities, relations, None, [(0, len(text))], meta=meta)
            )


def _parse_sentence(line: str) -> tuple[str, str, list[EntityRecord]]:
    match = _SENTENCE.fullmatch(line)
    if not match:
        raise RelspacyError(f"expected a number and a sentence in quotes, got {shown(line)}")
    text, *parts = _TAG.split(match[2])
    if sorted(parts[::2]) != ["/e1", "/e2", "e1", "e2"]:
        raise RelspacyError(f"expected one <e1>...</e1> and one <e2>...</e2> in {shown(line)}")
    offsets = {}
    for tag, following in zip(parts[::2], parts[1::2], strict=True):
        offsets[tag] = len(text)
        text += following
    entities = [
        EntityRecord(tag, UNTYPED, (MentionRecord(offsets[tag], offsets[f"/{tag}"], NOMINAL),))
        for tag in ("e1", "e2")
    ]
    return match[1], text, entities


def _parse_label(where: str, line: str) -> list[RelationRecord]:
    match = _LABEL.fullmatch(line)
    if not match or (match["label"] and match["head"] == match["tail"]):
        raise RelspacyError(f"{where}: expected Other or Label(e1,e2), got {shown(line)}")
    return [RelationRecord(match["head"], match["label"], match["tail"])] if match["label"] else []


def _parse_comment(where: str, line: str) -> str:
    if not line.startswith("Comment"):
        raise RelspacyError(
            f"{where}: expected a comment or a numbered sentence, got {shown(line)}"
        )
    return line.removeprefix("Comment").lstrip(": ")
