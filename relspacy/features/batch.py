"""The tokens, sentences, mentions and entities of several Docs, as flat arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy import attrs
from spacy.tokens import Doc

from relspacy.annotation import store
from relspacy.annotation.records import KINDS
from relspacy.features.arrays import Array, changes, running_total

_ATTRIBUTES = [
    attrs.ORTH,
    attrs.LOWER,
    attrs.SUFFIX,
    attrs.SHAPE,
    attrs.IDX,
    attrs.LENGTH,
    attrs.SENT_START,
    attrs.IS_SPACE,
    attrs.IS_STOP,
    attrs.IS_PUNCT,
]
_KIND_NUMBERS = {kind: number for number, kind in enumerate(KINDS)}


class Batch:
    """Everything is numbered across the whole batch. White space is not a token here, so that a
    line break changes nothing. Mentions are in text order, the longer first.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self.strings = docs[0].vocab.strings
        self._cache: dict[Any, Any] = {}
        doc_offsets = self._read_tokens()
        self._read_entities(doc_offsets)

    def _read_tokens(self) -> Array:
        tables = [doc.to_array(_ATTRIBUTES) for doc in self.docs]
        token_doc = np.arange(len(tables)).repeat([len(table) for table in tables])
        table = np.concatenate(tables)
        sentence = ((table[:, 6] == 1) | changes(token_doc)).cumsum()
        self.is_word = table[:, 7] == 0  # Over all of the Docs' tokens.
        columns = np.ascontiguousarray(table[self.is_word].T)
        self.orth, self.lower, self.suffix, self.shape = columns[:4]
        self.is_stop, self.is_punct = columns[8:] != 0
        self.token_doc = token_doc[self.is_word]
        self.char_start, lengths = columns[4:6].view(np.int64)
        self.char_end = self.char_start + lengths
        starts_sentence = changes(sentence[self.is_word])
        self.token_sentence = starts_sentence.cumsum() - 1
        # Sentence s runs from sentence_edges[s] to sentence_edges[s + 1].
        self.sentence_edges = np.concatenate((starts_sentence, [True])).nonzero()[0]
        return self.token_doc << 32

    def _read_entities(self, doc_offsets: Array) -> None:
        self.entity_ids: list[str] = []
        self.entity_labels: list[str] = []
        entity_counts, rows = [], []
        for number, doc in enumerate(self.docs):
            offset, entities = number << 32, store.entity_rows(doc)
            entity_counts.append(len(entities))
            for index, (entity_id, label, mentions, _) in enumerate(entities, len(self.entity_ids)):
                self.entity_ids.append(entity_id)
                self.entity_labels.append(label)
                for start, end, kind, score in mentions:
                    rows.append((offset + start, offset + end, index, _KIND_NUMBERS[kind], score))
        self.entity_edges = running_total(np.array(entity_counts))
        self.entity_doc = np.arange(len(self.docs)).repeat(entity_counts)
        self.entity_type = self.hashes(self.entity_labels)
        rows.sort(key=lambda row: (row[0], -row[1]))
        table = np.array(rows, dtype=np.float64).reshape(-1, 5).T
        start_char, end_char, entity, kind = table[:4].astype(np.int64)
        start = (doc_offsets + self.char_end).searchsorted(start_char, "right")
        end = (doc_offsets + self.char_start).searchsorted(end_char)
        has_words = start < end
        self.start, self.end = start[has_words], end[has_words]
        self.entity, self.kind = entity[has_words], kind[has_words]
        self.certainty = table[4][has_words]
        self.sentence = self.token_sentence[self.start]

    def hashes(self, texts: Sequence[str]) -> Array:
        known = {text: self.strings.add(text) for text in set(texts)}
        return np.array([known[text] for text in texts], dtype=np.uint64)

    def once(self, key: Any, compute: Any) -> Any:
        """`compute(batch)`, kept for the other slices of the batch's candidates."""
        if key not in self._cache:
            self._cache[key] = compute(self)
        return self._cache[key]

    def text(self, hashes: Array) -> str:
        return " ".join(self.strings[value] for value in hashes.tolist())
