"""PubTator: a title, an abstract, then a line for each mention and each relation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from relspacy.annotation.records import RelationRecord
from relspacy.errors import RelspacyError
from relspacy.formats.checks import check_mention, checked
from relspacy.formats.concepts import ConceptMention, Concepts
from relspacy.formats.record import Record
from relspacy.formats.source import Source, located, shown

_PASSAGE = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
_OFFSET = re.compile(r"-?\d{1,12}")


@dataclass
class _Document:
    id: str
    text: str
    mentions: list[ConceptMention] = field(default_factory=list)
    facts: list[RelationRecord] = field(default_factory=list)


def read(source: Source) -> Iterator[Record]:
    documents: list[_Document] = []
    for where, line in source.lines():
        with located(where):
            _read_line(line, documents)
    for document in documents:
        related = {concept for fact in document.facts for concept in (fact.head, fact.tail)}
        concepts = Concepts(document.mentions, related)
        relations = concepts.relations(document.facts, source.skipped)
        with located(f"document {document.id}"):
            yield checked(Record(document.text, document.id, concepts.entities, relations))


def _read_line(line: str, documents: list[_Document]) -> None:
    passage = _PASSAGE.fullmatch(line)
    if passage and passage[2] == "t":
        documents.append(_Document(passage[1].strip(), passage[3]))
        return
    document_id, *fields = [passage[1]] if passage else line.split("\t")
    if not passage and len(fields) < 3:
        raise RelspacyError(f"expected a title, an abstract or fields split by tabs: {shown(line)}")
    if not documents or documents[-1].id != document_id.strip():
        raise RelspacyError(f"the line does not follow the title of {shown(document_id)}")
    document = documents[-1]
    if passage:
        document.text += " " + passage[3]
    elif _OFFSET.fullmatch(fields[0].strip()):
        document.mentions.append(_mention(fields, document.text))
    else:
        label, head, tail = map(str.strip, fields[:3])
        document.facts.append(RelationRecord(head, label, tail))


def _mention(fields: list[str], text: str) -> ConceptMention:
    if len(fields) < 4 or not all(_OFFSET.fullmatch(offset.strip()) for offset in fields[:2]):
        raise RelspacyError(f"expected a start, an end, a text and a type, got {shown(fields)}")
    start, end = int(fields[0]), int(fields[1])
    check_mention(text, start, end, fields[2])
    return ConceptMention(start, end, fields[3].strip(), "".join(fields[4:5]).strip())
