"""Documents with names marked, beside the co-reference that their annotators gave."""

import csv
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans

from recipes.gum import head_of, read_gum
from relspacy.annotation.records import NAME
from relspacy.formats import Record, record_to_doc


@dataclass(frozen=True)
class Example:
    doc: Doc
    # For each gold mention, in order: an offset within its head word, its length, its entity.
    heads: list[tuple[int, int, str]]
    only: int | None = None  # Where the one judged pronoun starts, if the rest are not judged.

    def head_in(self, start: int, end: int) -> tuple[int, int, str] | None:
        """The longest gold mention whose head lies in the range."""
        inside = self.heads[bisect_left(self.heads, (start,)) : bisect_left(self.heads, (end,))]
        return max(inside, key=lambda head: head[1], default=None)

    def entity_at(self, start: int, end: int) -> str | None:
        head = self.head_in(start, end)
        return head[2] if head else None


def gum_examples(corpora: Path, splits: Iterable[str], ner: Language) -> Iterator[Example]:
    for record in read_gum(corpora, tuple(splits)):
        yield Example(ner(record.text), gum_heads(record))


def gum_heads(record: Record) -> list[tuple[int, int, str]]:
    starts = [start for start, _ in record.tokens or ()]
    heads: dict[int, tuple[int, int, str]] = {}
    for entity in record.entities or ():
        for mention in entity.mentions:
            first, end = bisect_left(starts, mention.start), bisect_left(starts, mention.end)
            offset = starts[head_of(record.meta["heads"][first:end], first)]
            head = (offset, mention.end - mention.start, entity.id)
            heads[offset] = min(head, heads.get(offset, head))  # "Ana", not "Ana and Odd".
    return sorted(heads.values())


def gap_examples(path: Path, ner: Language) -> Iterator[Example]:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            pronoun = int(row["Pronoun-offset"])
            for name in "AB":
                if row[f"{name}-coref"] == "TRUE":
                    last = int(row[f"{name}-offset"]) + len(row[name]) - 1
                    heads = sorted([(last, 1, name), (pronoun, 1, name)])
                    yield Example(ner(row["Text"]), heads, pronoun)


def corpus_examples(records: Iterable[Record], nlp: Language) -> Iterator[Example]:
    """With the annotated names, since the bundled `ner` has learned these texts by heart."""
    for record in records:
        doc = record_to_doc(nlp, replace(record, entities=None, relations=None))
        marked = [(m, entity) for entity in record.entities or () for m in entity.mentions]
        names = (
            doc.char_span(m.start, m.end, entity.label, alignment_mode="expand")
            for m, entity in marked
            if m.kind == NAME
        )
        doc.ents = filter_spans(filter(None, names))
        heads = sorted((m.end - 1, m.end - m.start, entity.id) for m, entity in marked)
        yield Example(nlp.get_pipe("relspacy_sentencizer")(doc), heads)


def with_sentences(ner: Language) -> Language:
    ner.add_pipe("relspacy_sentencizer", first=True)
    return ner
