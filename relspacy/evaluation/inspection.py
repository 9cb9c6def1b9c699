"""What a corpus holds, and what in it would hurt training."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.language import Language

from relspacy.evaluation.pairs import SentencePairs
from relspacy.formats import Record, doc_to_record, record_to_doc
from relspacy.formats.grouping import distinct_facts
from relspacy.formats.writing import blank_pipeline

FEWEST_EXAMPLES = 10  # A rule of thumb: below it, a label is seldom predicted.
_NEGATIVE = re.compile(r"(?i)no.?rel(ation)?|not.?related|unrelated|none|n/?a|negative|other")
_COREFERENCE = re.compile(r"(?i)co.?ref.*|alias|ana(phor.*)?|same.?(as|entity)")


class Problem(NamedTuple):
    description: str
    examples: list[str]  # A document's id or a label, for each time that it occurs.


@dataclass
class Inspection:
    documents: int = 0
    words: int = 0
    sentences: int = 0
    entities: Counter[str] = field(default_factory=Counter)  # By type.
    mentions: Counter[str] = field(default_factory=Counter)
    relations: Counter[str] = field(default_factory=Counter)  # By label.
    out_of_reach: Counter[str] = field(default_factory=Counter)  # In no same-sentence pair.
    argument_types: dict[str, Counter[tuple[str, str]]] = field(default_factory=dict)
    pairs: int = 0  # Same-sentence pairs, in the documents that are annotated for relations.
    related_pairs: int = 0
    problems: list[Problem] = field(default_factory=list)


def inspect_corpus(
    records: Sequence[Record], test: Sequence[Record] = (), *, lang: str = "en"
) -> Inspection:
    """Count the corpus and list its problems. `test` is checked for documents that it shares."""
    nlp = blank_pipeline(lang)
    nlp.add_pipe("relspacy_sentencizer")
    inspection = Inspection(documents=len(records))
    found: dict[str, list[str]] = defaultdict(list)
    for name, record in _named(records):
        pairs = SentencePairs(record, None if record.sentences else _split(nlp, record).sentences)
        for description in (*_count(record, pairs, inspection), *_document_problems(record)):
            found[description].append(name)
    found |= _label_problems(inspection) | _copies(records, test)
    inspection.problems = [Problem(*item) for item in found.items() if item[1]]
    return inspection


def _named(records: Iterable[Record]) -> Iterator[tuple[str, Record]]:
    return ((record.id or f"document {n}", record) for n, record in enumerate(records, 1))


def _split(nlp: Language, record: Record) -> Record:
    return doc_to_record(nlp(record_to_doc(nlp, record)), tokens=False)


def _count(record: Record, pairs: SentencePairs, inspection: Inspection) -> list[str]:
    """Add the document to the counts. Returns why any of its relations is out of reach."""
    inspection.words += len(record.text.split())
    inspection.sentences += len(pairs.sentences)
    types = {entity.id: entity.label for entity in record.entities or ()}
    inspection.entities.update(types.values())
    inspection.mentions.update(e.label for e in record.entities or () for _ in e.mentions)
    related, causes = set(), []
    for head, label, tail, *_ in record.relations or ():
        inspection.relations[label] += 1
        inspection.argument_types.setdefault(label, Counter())[types[head], types[tail]] += 1
        if (pair := frozenset((head, tail))) in pairs:
            related.add(pair)
            continue
        inspection.out_of_reach[label] += 1
        if head == tail:
            causes.append("Relations of an entity with itself")
        elif pairs.in_scope(pair):
            causes.append("Relations whose entities share no sentence")
        else:
            causes.append("Relations outside their document's scope")
    inspection.pairs += 0 if record.relations is None else len(pairs)
    inspection.related_pairs += len(related)
    return causes


def _document_problems(record: Record) -> Iterator[str]:
    if record.relations is None:
        yield "Documents not annotated for relations"
    relations = record.relations or []
    yield from ["Relations listed twice"] * (len(relations) - len(distinct_facts(relations)))
    places = [(m.start, m.end) for entity in record.entities or () for m in entity.mentions]
    yield from ["Mentions of the same words as another"] * (len(places) - len(set(places)))


def _label_problems(inspection: Inspection) -> dict[str, list[str]]:
    labels = [label for label, _ in inspection.relations.most_common()]
    rare = [label for label in labels if inspection.relations[label] < FEWEST_EXAMPLES]
    return {
        f"Labels too rare to learn (under {FEWEST_EXAMPLES} examples)": rare,
        'Labels that seem to mean "no relation" (drop them with --mapping)': [
            label for label in labels if _NEGATIVE.fullmatch(label)
        ],
        "Labels that seem to mean co-reference (name them with --coref-label)": [
            label for label in labels if _COREFERENCE.fullmatch(label)
        ],
        "Labels spelt in more than one way": _respelt(labels),
        "Types spelt in more than one way": _respelt(inspection.entities),
    }


def _respelt(names: Iterable[str]) -> list[str]:
    spellings = defaultdict(list)
    for name in names:
        spellings[_letters(name)].append(name)
    return [" = ".join(group) for group in spellings.values() if len(group) > 1]


def _copies(records: Sequence[Record], test: Sequence[Record]) -> dict[str, list[str]]:
    texts, ids = defaultdict(list), Counter(record.id for record in records if record.id)
    for name, record in _named(records):
        texts[_letters(record.text)].append(name)
    return {
        "Documents that repeat another's text": [
            f"{name} = {names[0]}" for names in texts.values() for name in names[1:]
        ],
        "Ids that several documents have": [name for name, count in ids.items() if count > 1],
        "Test documents that are also in the corpus": [
            name for name, record in _named(test) if _letters(record.text) in texts
        ],
    }


def _letters(text: str) -> str:
    """Copies often differ in case, spacing or punctuation."""
    return re.sub(r"[\s_!-/:-@‐-‧]+", "", text).casefold()
