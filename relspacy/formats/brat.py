"""brat standoff: a `.ann` file beside each `.txt`."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from relspacy.annotation.records import KINDS, NAME, Offsets, RelationRecord
from relspacy.errors import RelspacyError
from relspacy.formats.checks import check_offsets, same_words
from relspacy.formats.offsets import TOOL_UNITS, Ruler, Unit, fitting_ruler
from relspacy.formats.record import Record
from relspacy.formats.source import Source, located, shown
from relspacy.formats.standoff import Standoff

KIND_ATTRIBUTE, SUBTYPE_ATTRIBUTE = "Mention", "Subtype"
CONFIGURATION = "annotation.conf"
_FRAGMENT = r"\d{1,12} +\d{1,12}"
_LINES = {
    "T": rf"(?P<label>[^\t]+?) +(?P<offsets>{_FRAGMENT}(?: *; *{_FRAGMENT})*)(?:\s(?P<quote>.*))?",
    "R": r"(?P<label>\S+)\s+(?P<role1>\S+):(?P<id1>\S+)\s+(?P<role2>\S+):(?P<id2>\S+)(?:\s.*)?",
    "*": r"\S+(?P<ids>(?: +\S+){2,})\s*",
    "E": r"\S+:(?P<trigger>\S+)(?:\s.*)?",
    "A": r"(?P<name>\S+) +(?P<target>\S+)(?: +(?P<value>\S+))?.*",
    "N": ".*",
    "#": ".*",
}
_PATTERNS = {kind: re.compile(rf"(?P<id>\S+)\s+{rest}") for kind, rest in _LINES.items()}
_Lines = list[tuple[str, re.Match[str]]]


@dataclass
class _Attributes:
    kinds: dict[str, str]
    subtypes: dict[str, str]


def read(source: Source) -> Iterator[Record]:
    text_file = source.beside(f"{source.name.stem}.txt")
    if text_file is None:
        raise RelspacyError(f"its text, {source.name.stem}.txt, is missing")
    with located(text_file.path.name):
        text = text_file.text
    lines = _parse(source)
    if not lines:
        # brat makes an empty file for each text, whether or not anyone has looked at it.
        yield Record(text, source.document_id)
        return
    document = Standoff(text, source)
    attributes = _attributes(lines, source)
    at = fitting_ruler(text, list(_quotes(lines["T"])), _units(text_file))
    for where, line in lines["T"]:
        with located(where):
            start, end = _extent(line, text, at, source)
            kind = attributes.kinds.get(line["id"], NAME)
            document.add_span(line["id"], line["label"], start, end, kind=kind)
    _add_links(document, lines, attributes, _symmetric_labels(source))
    source.skip("events (their triggers are kept as entities)", len(lines["E"]))
    source.skip("normalizations", len(lines["N"]))
    source.skip("notes", len(lines["#"]))
    yield document.record(source.document_id)


def _parse(source: Source) -> dict[str, _Lines]:
    lines: dict[str, _Lines] = defaultdict(list)
    for where, line in source.lines():
        line = line.lstrip()
        kind = "A" if re.match(r"M\d", line) else line[0]
        match = _PATTERNS[kind].fullmatch(line) if kind in _PATTERNS else None
        if match:
            lines[kind].append((where, match))
        elif kind != "#":
            raise RelspacyError(f"{where}: not a whole brat annotation: {shown(line)}")
    return lines


def _attributes(lines: dict[str, _Lines], source: Source) -> _Attributes:
    attributes = _Attributes({}, {})
    ids = {line["id"] for kind in "TRE" for _, line in lines[kind]}
    for where, line in lines["A"]:
        name, target, value = line["name"], line["target"], line["value"] or ""
        if target not in ids:
            raise RelspacyError(f"{where}: the attribute names {target!r}, and nothing has that id")
        if name == KIND_ATTRIBUTE and value.lower() in KINDS:
            attributes.kinds[target] = value.lower()
        elif name == SUBTYPE_ATTRIBUTE and value and target.startswith("R"):
            attributes.subtypes[target] = value
        else:
            source.skip("attributes")
    return attributes


def _fragments(line: re.Match[str]) -> list[Offsets]:
    return [(int(start), int(end)) for start, end in map(str.split, line["offsets"].split(";"))]


def _quotes(spans: _Lines) -> Iterator[tuple[int, int, str]]:
    for _, line in spans:
        if quote := line["quote"]:
            position = 0
            for start, end in _fragments(line):
                yield (
                    start,
                    end,
                    quote[position:][: end - start if ";" in line["offsets"] else None],
                )
                position += end - start + 1


def _units(text_file: Source) -> list[Unit]:
    if not text_file.data.startswith(codecs.BOM_UTF8):
        return list(TOOL_UNITS)
    # brat counts a byte-order mark, but an editor may have added it later.
    return [*TOOL_UNITS, lambda text: lambda offset: offset - 1]


def _extent(line: re.Match[str], text: str, at: Ruler, source: Source) -> Offsets:
    """From the first fragment to the last."""
    fragments = [(at(start), at(end)) for start, end in _fragments(line)]
    for start, end in fragments:
        if start != end:
            check_offsets("the mention", text, start, end)
    found = " ".join(text[start:end] for start, end in fragments)
    if line["quote"] is not None and not same_words(found, line["quote"]):
        raise RelspacyError(
            f"the mention {shown(line['quote'])} does not match the text at "
            f"{line['offsets']}, which is {shown(found)}"
        )
    fragments.sort()
    if any(text[end:start].strip() for (_, end), (start, _) in pairwise(fragments)):
        source.skip("gaps in discontinuous spans (each is read from its start to its end)")
    return fragments[0][0], max(end for _, end in fragments)


def _add_links(
    document: Standoff, lines: dict[str, _Lines], attributes: _Attributes, symmetric: set[str]
) -> None:
    triggers = {line["id"]: line["trigger"] for _, line in lines["E"]}
    for where, line in lines["R"]:
        head, tail = (triggers.get(span_id, span_id) for span_id in line.group("id1", "id2"))
        if (line["role1"].lower(), line["role2"].lower()) == ("arg2", "arg1"):
            head, tail = tail, head
        label, subtype = line["label"], attributes.subtypes.get(line["id"])
        with located(where):
            document.add_link(
                RelationRecord(head, label, tail, subtype, symmetric=label in symmetric)
            )
    for where, line in lines["*"]:
        with located(where):
            document.join([triggers.get(span_id, span_id) for span_id in line["ids"].split()])


def _symmetric_labels(source: Source) -> set[str]:
    configuration = source.beside(CONFIGURATION, or_above=True)
    if configuration is None:
        return set()
    with located(configuration.path.name):
        return set(
            re.findall(r"(?m)^[ \t]*([^#\s]\S*)[ \t].*<REL-TYPE>:\S*symmetric", configuration.text)
        )
