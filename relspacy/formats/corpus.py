"""A corpus in any format as Examples, for `spacy train` and `spacy evaluate`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import logger

from relspacy.errors import RelspacyError
from relspacy.formats.align import record_to_doc, set_ents
from relspacy.formats.reading import read_records
from relspacy.formats.record import Record
from relspacy.formats.source import ReadOptions


@dataclass
class Corpus:
    """The reference holds the annotations, and its `doc.ents` the names.

    The Doc to predict on has the text alone. With `given_entities` it also has the corpus's
    tokens, sentences and entities, but never `doc.ents`, which would flatter an `ner`.
    """

    path: str | Path | None
    options: ReadOptions
    given_entities: bool = False

    def __call__(self, nlp: Language) -> Iterator[Example]:
        for record in self._records:
            given = replace(record, relations=None) if self.given_entities else Record(record.text)
            yield Example(record_to_doc(nlp, given), set_ents(record_to_doc(nlp, record)))

    @cached_property
    def _records(self) -> list[Record]:
        if self.path is None:
            raise RelspacyError("The corpus has no path. Pass --paths.train and --paths.dev.")
        skipped: Counter[str] = Counter()
        records = list(read_records(self.path, self.options, skipped))
        for cause, count in skipped.most_common():
            logger.warning("Skipped in %s: %s (%d)", self.path, cause, count)
        return [record for record in records if record.text]
