"""ACE's APF (ACE-2, 2004 and 2005), beside the SGML file that holds its text."""

import html
import re
from collections.abc import Iterator
from pathlib import PureWindowsPath
from xml.etree.ElementTree import Element

from relspacy.annotation.records import (
    NAME,
    NOMINAL,
    PRONOUN,
    EntityRecord,
    MentionRecord,
    Offsets,
    RelationRecord,
)
from relspacy.errors import RelspacyError
from relspacy.formats.checks import check_mention, checked, same_words
from relspacy.formats.offsets import (
    TOOL_UNITS,
    Quote,
    Ruler,
    code_points,
    crlf_as_one,
    fitting_ruler,
    misfit,
)
from relspacy.formats.record import Record
from relspacy.formats.safe_xml import parse_xml
from relspacy.formats.source import Source, located

SYMMETRIC = ("SOC", "NEAR", "PER-SOC")
_KINDS = {"NAM": NAME, "NOM": NOMINAL, "PRO": PRONOUN, "PRE": None}
_POSITIONS = {"1": 0, "Arg-1": 0, "2": 1, "Arg-2": 1}
_TAG = re.compile(r"<[^<>]*>")


def read(source: Source) -> Iterator[Record]:
    root = parse_xml(source, "source_file")
    text = _TAG.sub("", _sgml(source, root.get("URI", "")))  # Offsets skip the tags.
    for document in root.iterfind("document"):
        document_id = _attribute(document, "DOCID")
        with located(f"document {document_id!r}"):
            entities, relations = _annotations(document, text, source)
            yield checked(Record(text, document_id, entities, relations))


def _sgml(source: Source, uri: str) -> str:
    parts = source.name.name.split(".")
    stems = (".".join(parts[:stop]) for stop in range(len(parts) - 1, 0, -1))
    names = [f"{stem}.{ending}" for stem in stems for ending in ("sgm", "sgml")]
    for name in (PureWindowsPath(uri).name, *names):
        if (sgml := source.beside(name)) and sgml.path != source.path:
            with located(sgml.path.name):
                return sgml.text
    raise RelspacyError(f"its text, {uri or 'an .sgm file'}, is not in the same folder")


def _annotations(
    document: Element, text: str, source: Source
) -> tuple[list[EntityRecord], list[RelationRecord]]:
    at = _ruler(document, text)
    entities = []
    places: dict[str | None, Offsets] = {}
    for element in document.iterfind("entity"):
        entity_id = _attribute(element, "ID")
        with located(f"entity {entity_id!r}"):
            label = element.findtext("entity_type") or _attribute(element, "TYPE")
            found = element.findall("entity_mention")
            mentions = [_mention(mention, text, at, source) for mention in found]
        places.update((e.get("ID"), m[:2]) for e, m in zip(found, mentions, strict=True))
        entities.append(EntityRecord(entity_id, label.strip(), tuple(sorted(mentions))))
        source.skip("subtypes of entities", int("SUBTYPE" in element.attrib))
    relations = []
    for element in document.iterfind("relation"):
        with located(f"relation {element.get('ID')!r}"):
            relations.append(_relation(element, places, source))
    for tag, cause in (("event", "events"), ("value", "values"), ("timex2", "times")):
        source.skip(cause, len(document.findall(tag)))
    return entities, relations


def _ruler(document: Element, text: str) -> Ruler:
    heads = [_place(head) for head in document.iterfind("entity/entity_mention/head")]
    if quotes := [head for head in heads if head[2]]:
        return fitting_ruler(text, quotes, TOOL_UNITS)
    spans = [head[:2] for head in heads]  # ACE-2 quotes nothing.
    return min(code_points(text), crlf_as_one(text), key=lambda at: misfit(text, spans, at))


def _mention(element: Element, text: str, at: Ruler, source: Source) -> MentionRecord:
    """The head: an extent may hold clauses, and other entities' names."""
    parts = [_place(part) for tag in ("head", "extent") for part in element.iterfind(tag)]
    if not parts:
        raise RelspacyError(f"the mention {element.get('ID')!r} has no head and no extent")
    start, end, quote = at(parts[0][0]), at(parts[0][1]), parts[0][2]
    # The text keeps "&amp;", as the offsets count it.
    is_quoted = same_words(html.unescape(text[start:end]), quote)
    check_mention(text, start, end, None if is_quoted or not quote else quote)
    source.skip("extents of mentions (their heads are kept)", int(parts[0][:2] != parts[-1][:2]))
    level = _attribute(element, "TYPE")
    if level[:3] not in _KINDS:
        raise RelspacyError(f"a mention's TYPE is NAM, NOM, PRO or PRE, got {level!r}")
    # 2004's premodifiers are names ("French troops") or nouns ("army troops").
    return MentionRecord(
        start, end, _KINDS[level[:3]] or (NAME if text[start].isupper() else NOMINAL)
    )


def _place(element: Element) -> Quote:
    span = next((child for child in element if child.tag in ("charseq", "charspan")), None)
    if span is None:
        raise RelspacyError(f"<{element.tag}> has no <charseq> or <charspan>")
    edges = [span.findtext(name.lower()) or _attribute(span, name) for name in ("START", "END")]
    if not all(re.fullmatch(r"\s*\d{1,12}\s*", edge) for edge in edges):
        raise RelspacyError(f"offsets are numbers, got {edges}")
    is_inclusive = span.tag == "charseq"
    return int(edges[0]), int(edges[1]) + is_inclusive, (span.text or "").strip()


def _relation(
    element: Element, places: dict[str | None, Offsets], source: Source
) -> RelationRecord:
    head, tail = _arguments(element)
    times = [child for child in element if child.get("ROLE", "").startswith("Time")]
    source.skip("times of relations", len(times) + len(element.findall(".//rel_mention_time")))
    evidence = []
    for mention in element.iter("relation_mention"):
        ends = _arguments(mention)
        if unknown := [mention_id for mention_id in ends if mention_id not in places]:
            raise RelspacyError(f"it names {unknown[0]!r}, and no mention has that id")
        edges = [*places[ends[0]], *places[ends[1]]]
        evidence.append((min(edges), max(edges)))
    label, subtype = _attribute(element, "TYPE"), element.get("SUBTYPE")
    return RelationRecord(head, label, tail, subtype, None, tuple(evidence), label in SYMMETRIC)


def _arguments(element: Element) -> tuple[str, str]:
    ids = {}
    for child in element:
        role = child.get("ARGNUM") or child.get("ROLE")
        if role in _POSITIONS:
            ids[_POSITIONS[role]] = _attribute(
                child, "REFID", "ENTITYMENTIONID", "MENTIONID", "ENTITYID"
            )
    if len(ids) < 2:
        raise RelspacyError(f"<{element.tag}> needs a first and a second argument")
    return ids[0], ids[1]


def _attribute(element: Element, *names: str) -> str:
    for name in names:
        if name in element.attrib:
            return element.attrib[name]
    raise RelspacyError(f"<{element.tag}> has no {' or '.join(names)}")
