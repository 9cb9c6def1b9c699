"""Turns records into Docs and back. The text and every character offset stay as they are."""

import re
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, NORM, SENT_START
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans
from spacy.vocab import Vocab

from relspacy.annotation import store
from relspacy.annotation.records import NAME, Offsets, Scope
from relspacy.errors import RelspacyError
from relspacy.formats.checks import trimmed
from relspacy.formats.record import Record

_RUN = re.compile(r"\s+|\S+")


def record_to_doc(nlp: Language, record: Record) -> Doc:
    """A Doc with all that the record gives. No component runs.

    A token is split where a mention or a sentence starts or ends inside it, and a sentence
    boundary inside a mention is dropped.
    """
    text = record.text
    mentions = [(m.start, m.end) for entity in record.entities or () for m in entity.mentions]
    sentence_starts = [trimmed(text, start, end)[0] for start, end in record.sentences or ()]
    cuts = np.array([*(edge for mention in mentions for edge in mention), *sentence_starts], int)
    if record.tokens:
        doc = _doc_from_offsets(nlp.vocab, text, _split(record.tokens, cuts))
    else:
        doc = _tokenize(nlp, record, cuts)
    if sentence_starts and len(doc):
        _set_sentence_starts(doc, sentence_starts[1:], mentions)
    if record.entities is not None:
        store.write_entities(doc, record.entities, given=True)
    if record.relations is not None:
        store.write_relations(doc, record.relations)
    if record.scope != Scope():
        store.write_scope(doc, record.scope)
    if record.id is not None or record.meta:
        store.write_identity(doc, record.id, record.meta)
    return doc


def doc_to_record(doc: Doc, *, tokens: bool = True) -> Record:
    """The Doc's annotations, its sentences if it has them, and its tokens but for white space."""
    text = doc.text
    document_id, meta = store.read_identity(doc)
    starts, lengths, is_space, is_first = _columns(doc, [IDX, LENGTH, IS_SPACE, SENT_START])
    words = np.column_stack([starts, starts + lengths])[is_space == 0]
    sentences = None
    # spaCy marks the first token of every Doc, so only the others tell.
    if is_first[1:].any():
        edges = [0, *starts[1:][is_first[1:] == 1].tolist(), len(text)]
        spans = (trimmed(text, start, end) for start, end in pairwise(edges))
        sentences = [(start, end) for start, end in spans if start < end]
    return Record(
        text,
        document_id,
        store.read_entities(doc) if store.has_entities(doc) else None,
        store.read_relations(doc) if store.has_relations(doc) else None,
        [(start, end) for start, end in words.tolist()] if tokens else None,
        sentences,
        store.read_scope(doc),
        meta,
    )


def set_ents(doc: Doc) -> Doc:
    """Put the stored names in `doc.ents`, for an `ner`. Of two that overlap, the longer stays."""
    if store.has_entities(doc):
        spans = (
            doc.char_span(mention.start, mention.end, entity.label, alignment_mode="expand")
            for entity in store.read_entities(doc)
            for mention in entity.mentions
            if mention.kind == NAME
        )
        doc.set_ents(filter_spans(span for span in spans if span), default="outside")
    return doc


def _columns(doc: Doc, attributes: list[int | str]) -> np.ndarray:
    return doc.to_array(attributes).view(np.int64).reshape(-1, len(attributes)).T


def _set_column(doc: Doc, attribute: int, values: np.ndarray) -> Doc:
    return doc.from_array([attribute], values.astype(np.uint64))  # type: ignore[arg-type]


def _tokenize(nlp: Language, record: Record, cuts: np.ndarray) -> Doc:
    if len(record.text) > nlp.max_length:
        raise RelspacyError(
            f"The document {record.id or record.text[:30]!r} has {len(record.text):,} characters, "
            f"and spaCy's limit is {nlp.max_length:,}. Split it, or raise nlp.max_length."
        )
    doc = nlp.make_doc(record.text)
    if not len(cuts) or not len(doc):
        return doc
    starts, lengths, norms = _columns(doc, [IDX, LENGTH, NORM])
    ends = starts + lengths
    holder = np.searchsorted(starts, cuts, side="right") - 1
    is_inside = (starts[holder] < cuts) & (cuts < ends[holder])
    if not is_inside.any():
        return doc
    tokens = list(zip(starts.tolist(), ends.tolist(), strict=True))
    split = _doc_from_offsets(nlp.vocab, record.text, _split(tokens, cuts))
    # The tokenizer's exceptions set norms ("n't" is "not"), which the whole tokens keep.
    new_starts, new_norms = _columns(split, [IDX, NORM])
    whole = np.delete(np.arange(len(doc)), holder[is_inside])
    new_norms[np.searchsorted(new_starts, starts[whole])] = norms[whole]
    return _set_column(split, NORM, new_norms)


def _split(tokens: list[Offsets], cuts: np.ndarray) -> Iterable[Offsets]:
    starts, ends = (np.array(edges) for edges in zip(*tokens, strict=True))
    holder = np.maximum(np.searchsorted(starts, cuts, side="right") - 1, 0)
    inside = np.unique(cuts[(starts[holder] < cuts) & (cuts < ends[holder])])
    if not len(inside):
        return tokens
    return zip(np.union1d(starts, inside).tolist(), np.union1d(ends, inside).tolist(), strict=True)


def _doc_from_offsets(vocab: Vocab, text: str, tokens: Iterable[Offsets]) -> Doc:
    """What lies between the tokens becomes tokens too, but for one space after each."""
    words: list[str] = []
    spaces: list[bool] = []
    position = 0
    for start, end in (*tokens, (len(text), len(text))):
        if position < start:
            gap = text[position:start]
            for run in (gap,) if gap == " " else _RUN.findall(gap):
                if words and run[0] == " ":
                    spaces[-1], run = True, run[1:]
                if run:
                    words.append(run)
                    spaces.append(False)
        if start < end:
            words.append(text[start:end])
            spaces.append(False)
        position = end
    return Doc(vocab, words=words, spaces=spaces)


def _set_sentence_starts(doc: Doc, offsets: list[int], mentions: list[Offsets]) -> None:
    starts = doc.to_array(IDX).astype(np.int64)
    flags = np.full(len(doc) + 1, -1, np.int64)
    flags[np.searchsorted(starts, offsets)] = 1
    if mentions:
        first, last = np.sort(np.array(mentions), axis=0).T
        is_in_mention = np.searchsorted(first, starts) > np.searchsorted(last, starts, side="right")
        flags[:-1][is_in_mention] = -1
    flags[0] = 1
    _set_column(doc, SENT_START, flags[:-1])
