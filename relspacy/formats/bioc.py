"""BioC, as XML or JSON: passages at offsets, annotations, and relations by node or concept id."""

from bisect import bisect_right
from collections import ChainMap
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any
from xml.etree.ElementTree import tostring

from pydantic import BaseModel, ConfigDict, Field

from relspacy.annotation.records import Offsets, RelationRecord
from relspacy.errors import RelspacyError
from relspacy.formats.checks import check_mention, checked
from relspacy.formats.concepts import ConceptMention, Concepts
from relspacy.formats.offsets import Layout, code_points, fitting_ruler, lf_as_two, utf8, utf16
from relspacy.formats.record import UNTYPED, Record
from relspacy.formats.safe_xml import parse_xml
from relspacy.formats.schema import Id, SpellChecked, parse
from relspacy.formats.source import Source, located

UNLABELLED = "related"
_CONCEPT_KEYS = ("identifier", "mesh", "concept_id", "conceptid", "cui", "ncbi gene")
_LABEL_KEYS = ("type", "relation", "relation type", "relation_type")
_UNITS = (
    code_points,
    utf8,
    utf16,
    lf_as_two,
)  # The DTD asks for bytes; most files count characters.


class _Element(SpellChecked):
    model_config = ConfigDict(from_attributes=True)
    infons: dict[str, Any] = Field(default_factory=dict)

    def infon(self, *keys: str) -> str:
        by_lower = {key.lower(): value for key, value in self.infons.items()}
        return next((str(by_lower[key]).strip() for key in keys if by_lower.get(key)), "")


class _Location(BaseModel, from_attributes=True):
    offset: int
    length: int


class _Node(BaseModel, from_attributes=True):
    refid: Id
    role: str | None = None


class _Annotation(_Element):
    id: Id | None = None
    text: str | None = None
    locations: list[_Location]


class _Relation(_Element):
    id: Id | None = None
    nodes: list[_Node] = Field(default_factory=list)


class _Annotated(_Element):
    annotations: list[_Annotation] = Field(default_factory=list)
    relations: list[_Relation] = Field(default_factory=list)


class _Sentence(_Annotated):
    offset: int
    text: str | None = None


class _Passage(_Sentence):
    sentences: list[_Sentence] = Field(default_factory=list)


class _Document(_Annotated):
    id: Id | None = None
    passages: list[_Passage]


def read(source: Source) -> Iterator[Record]:
    documents = (
        _xml_documents(source) if source.start.lstrip()[:1] == "<" else _json_documents(source)
    )
    for number, item in enumerate(documents, 1):
        with located(f"document {number}"):
            yield checked(_record(parse(_Document, item), source))


def _json_documents(source: Source) -> Iterator[Any]:
    for _, item in source.json_items:
        inner = item.get("documents", item.get("PubTator3")) if isinstance(item, dict) else None
        yield from inner if isinstance(inner, list) else [item]


def _xml_documents(source: Source) -> Iterator[Any]:
    from bioc import biocxml

    for number, element in enumerate(parse_xml(source, "collection").iterfind("document"), 1):
        # The DTD lets these be left out, and the library does not.
        for tag, attribute in (("annotation", "id"), ("node", "role")):
            for child in element.iter(tag):
                child.attrib.setdefault(attribute, "")
        try:
            xml = tostring(element, encoding="unicode")
            yield biocxml.loads(f"<collection>{xml}</collection>").documents[0]
        except KeyError as error:
            raise RelspacyError(f"document {number}: the attribute {error} is missing") from None
        except TypeError:
            raise RelspacyError(
                f"document {number}: a passage or sentence has no <offset>"
            ) from None
        except (ValueError, SyntaxError, RecursionError) as error:
            raise RelspacyError(f"document {number}: {error}") from None


def _record(document: _Document, source: Source) -> Record:
    sentences = [sentence for passage in document.passages for sentence in passage.sentences]
    levels: list[_Annotated] = [*document.passages, *sentences, document]
    annotations = [annotation for level in levels for annotation in level.annotations]
    placed = [annotation for annotation in annotations if annotation.locations]
    source.skip("annotations without a location", len(annotations) - len(placed))
    text, spans, sentence_spans = _lay_out(document, placed, source)
    mentions = [
        ConceptMention(start, end, a.infon("type") or UNTYPED, a.infon(*_CONCEPT_KEYS))
        for a, (start, end) in zip(placed, spans, strict=True)
    ]
    types = {mention.label for mention in mentions}
    pairs = (_concept_pair(r, types) for level in levels for r in level.relations)
    concepts = Concepts(mentions, {concept for pair in pairs for concept in pair})
    entity_ids = dict(zip(map(id, placed), concepts.ids_by_mention, strict=True))
    # A node may also name a relation, which stands for no entity.
    everywhere: dict[str | None, list[str]] = {r.id: [] for x in levels for r in x.relations}
    everywhere |= {annotation.id: entity_ids.get(id(annotation), []) for annotation in annotations}
    relations = []
    for level in levels:
        nearby = {a.id: entity_ids.get(id(a), []) for a in level.annotations}
        for relation in level.relations:
            label = relation.infon(*_LABEL_KEYS) or UNLABELLED
            if pair := _concept_pair(relation, types):
                relations += concepts.relations(
                    [RelationRecord(pair[0], label, pair[1])], source.skipped
                )
            else:
                ends = _node_pairs(relation, ChainMap(nearby, everywhere), source)
                relations += [RelationRecord(head, label, tail) for head, tail in ends]
    return Record(
        text, document.id, concepts.entities, relations, None, sentence_spans, meta=document.infons
    )


def _lay_out(
    document: _Document, annotations: list[_Annotation], source: Source
) -> tuple[str, list[Offsets], list[Offsets] | None]:
    """The text, the place of each annotation in it, and the sentences if all text is in one."""
    pieces = [x for p in document.passages for x in ([p] if p.text else p.sentences) if x.text]
    pieces.sort(key=lambda piece: piece.offset)
    offsets = [piece.offset for piece in pieces]
    if annotations and not pieces:
        raise RelspacyError("it has annotations and no text")
    holders = [max(bisect_right(offsets, _extent(a)[0]) - 1, 0) for a in annotations]
    quotes: list[list[tuple[int, int, str]]] = [[] for _ in pieces]
    for annotation, holder in zip(annotations, holders, strict=True):
        if annotation.text and len(annotation.locations) == 1:
            start, end = _extent(annotation)
            quotes[holder].append((start - offsets[holder], end - offsets[holder], annotation.text))
    layout, texts = Layout(), [piece.text or "" for piece in pieces]
    starts = [layout.place(*pair) for pair in zip(texts, offsets, strict=True)]
    rulers = [fitting_ruler(*pair, _UNITS) for pair in zip(texts, quotes, strict=True)]
    text, spans = layout.text, []
    for annotation, holder in zip(annotations, holders, strict=True):
        start, end = (
            starts[holder] + rulers[holder](e - offsets[holder]) for e in _extent(annotation)
        )
        is_whole = len(annotation.locations) == 1
        with located(f"annotation {annotation.id!r}"):
            check_mention(text, start, end, (is_whole and annotation.text) or None)
        source.skip(
            "gaps in discontinuous spans (each is read from its start to its end)", not is_whole
        )
        spans.append((start, end))
    if any(isinstance(piece, _Passage) for piece in pieces):
        return text, spans, None
    return text, spans, [(start, start + len(x)) for start, x in zip(starts, texts, strict=True)]


def _extent(annotation: _Annotation) -> Offsets:
    locations = annotation.locations
    return min(x.offset for x in locations), max(x.offset + x.length for x in locations)


def _concept_pair(relation: _Relation, types: set[str]) -> tuple[str, ...]:
    """The two concept ids that the infons name, as BioRED, PubTator 3 or BC5CDR do."""
    infons = relation.infons
    if "entity1" in infons and "entity2" in infons:
        return relation.infon("entity1"), relation.infon("entity2")
    if "role1" in infons and "role2" in infons:
        return tuple(
            str(role.get("identifier")) if isinstance(role, dict) else str(role).split("|", 1)[-1]
            for role in (infons["role1"], infons["role2"])
        )
    by_type = tuple(str(value).strip() for key, value in infons.items() if key in types)
    return by_type if len(by_type) == 2 and not relation.nodes else ()


def _node_pairs(
    relation: _Relation, entity_ids: Mapping[str | None, list[str]], source: Source
) -> list[tuple[str, str]]:
    nodes = relation.nodes
    for node in nodes:
        if node.refid not in entity_ids:
            raise RelspacyError(
                f"the relation {relation.id!r} names {node.refid!r}, and nothing has that id"
            )
    if [(node.role or "").lower() for node in nodes] == ["arg2", "arg1"]:
        nodes = nodes[::-1]
    ends = [entity_ids[node.refid] for node in nodes]
    if len(ends) != 2 or not all(ends):
        source.skip("relations that do not join two mentions")
        return []
    return list(product(ends[0], ends[1]))
