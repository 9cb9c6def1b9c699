"""Corpus readers."""

from collections.abc import Callable, Iterable
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.training import Example


@spacy.registry.readers("relspacy.Corpus.v1")
def make_corpus(
    path: str | Path | None,
    format: str | None = None,
    encoding: str = "utf-8-sig",
    mapping: str | None = None,
    coref_label: str | None = None,
    given_entities: bool = False,
) -> Callable[[Language], Iterable[Example]]:
    from relspacy.formats import ReadOptions
    from relspacy.formats.corpus import Corpus

    return Corpus(path, ReadOptions(format, encoding, mapping, coref_label), given_entities)
