"""`relspacy_sentencizer`: sets sentence starts by rule (thesis 3.4, and extensions)."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ENT_IOB, IDX, SENT_START
from spacy.tokens import Doc

from relspacy.annotation import store
from relspacy.pipeline.sentence_rules import Lexicon, extended_starts, thesis_starts

_INSIDE_NAME = 1  # spaCy's code for the I of IOB.


class Sentencizer:
    """Sets sentence starts, unless the Doc has a parse or starts of its own.

    With `extended=False` the rule is the thesis's: a period, white space and a capital letter,
    except after a title or an initial. No boundary falls inside a mention or one of `doc.ents`.
    """

    def __init__(
        self,
        *,
        extended: bool = True,
        titles: Iterable[str] | None = None,
        abbreviations: Iterable[str] | None = None,
        openers: Iterable[str] | None = None,
    ) -> None:
        self._find_starts = extended_starts if extended else thesis_starts
        self._lexicon = Lexicon(titles, abbreviations, openers)

    def __call__(self, doc: Doc) -> Doc:
        given, iob = doc.to_array([SENT_START, ENT_IOB]).view(np.int64).T
        if not len(doc) or (given[1:] == 1).any() or doc.has_annotation("DEP"):
            return doc
        flags = np.full(len(doc), -1, dtype=np.int64)
        flags[self._find_starts(doc, self._lexicon)] = 1
        flags[(given == -1) | (iob == _INSIDE_NAME)] = -1
        if store.entity_rows(doc):
            flags[_inside_mentions(doc)] = -1
        flags[0] = 1
        # Setting `is_sent_start` token by token takes quadratic time.
        return doc.from_array([SENT_START], flags.view(np.uint64))  # type: ignore[arg-type]


def _inside_mentions(doc: Doc) -> NDArray[np.bool_]:
    """For each token, whether a mention runs into it from an earlier one."""
    offsets = doc.to_array([IDX]).astype(np.int64).ravel()
    spans = [mention[:2] for _, _, mentions, _ in store.entity_rows(doc) for mention in mentions]
    starts, ends = np.sort(np.reshape(spans, (-1, 2)), axis=0).T
    return np.searchsorted(starts, offsets, "left") > np.searchsorted(ends, offsets, "right")
