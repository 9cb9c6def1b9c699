"""The English `ner` that comes with the package."""

from pathlib import Path

import spacy
from spacy.language import Language

BUNDLED_NER = Path(__file__).parent.parent / "bundled" / "ner"
TYPES = ("PERSON", "ORGANIZATION", "GPE", "LOCATION", "FACILITY")


def load_ner() -> Language:
    """An English pipeline with the bundled `ner` alone."""
    # Its tokenizer is spaCy's default, and reading it would only build that a second time.
    return spacy.load(BUNDLED_NER, exclude=["tokenizer", "vocab"])
