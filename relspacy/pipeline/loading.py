"""Opens the bundled pipeline, a trained one, or the bundled relation model on another's ner."""

import re
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from relspacy.errors import RelspacyError

CLASSIFIER = "relation_classifier"
BUNDLED_RELATIONS = Path(__file__).parent.parent / "bundled" / "relations"
_RULED_LINE = re.compile(r"[\W_]{100}|.*+(?<=[\W_]{100})")


def load(front_end: str | Path | Language | None = None) -> Language:
    """The bundled English pipeline. It downloads nothing.

    With `front_end`, a spaCy pipeline or its name or path, that pipeline finds the names, and the
    relation components are added to it. One that has a relation classifier is returned as it is.
    """
    if isinstance(front_end, Language):
        nlp = front_end
    elif front_end is not None:
        nlp = open_pipeline(front_end)
    else:
        from relspacy.pipeline.bundled_ner import load_ner

        nlp = keep_ruled_lines_whole(load_ner())
        nlp.meta.update(name="relspacy", description="The bundled English pipeline of relspacy.")
    if CLASSIFIER in _factories(nlp):
        return nlp
    if nlp.lang != "en":
        raise RelspacyError(
            f"The bundled relation model is English, and this pipeline's language is {nlp.lang!r}. "
            "Train one with `relspacy train --lang`."
        )
    add_entity_components(nlp)
    add_bundled_classifier(nlp).from_disk(BUNDLED_RELATIONS)
    return nlp


def add_bundled_classifier(nlp: Language) -> Any:
    """Add a classifier with the bundled model's settings, but no weights yet."""
    config = spacy.util.load_config(BUNDLED_RELATIONS / "config.cfg")[CLASSIFIER]
    return nlp.add_pipe(CLASSIFIER, config=config)


def add_entity_components(nlp: Language) -> None:
    """Add those of the sentence splitter, the mention finder and co-reference that it lacks."""
    present = _factories(nlp)
    if present.isdisjoint({"relspacy_sentencizer", "sentencizer", "senter"}):
        nlp.add_pipe("relspacy_sentencizer", first=True)
    for factory in ("relspacy_mentions", "relspacy_coref"):
        if factory not in present:
            nlp.add_pipe(factory)


def keep_ruled_lines_whole(nlp: Language) -> Language:
    """spaCy peels punctuation off a token one mark at a time, which is quadratic in a long run."""
    if isinstance(nlp.tokenizer, Tokenizer) and nlp.tokenizer.token_match is None:
        nlp.tokenizer.token_match = _RULED_LINE.match
    return nlp


def find_classifier(nlp: Language) -> Any:
    for name, component in nlp.pipeline:
        if nlp.get_pipe_meta(name).factory == CLASSIFIER:
            return component
    raise RelspacyError(
        f"The pipeline has no {CLASSIFIER}, only {nlp.pipe_names}. Make one with `relspacy train`."
    )


def open_pipeline(name: str | Path, **options: Any) -> Language:
    """`spacy.load`, with a plain message for a pipeline that is missing or damaged."""
    if not Path(name).exists() and not spacy.util.is_package(str(name)):
        raise RelspacyError(f"{str(name)!r} is neither a pipeline's folder nor an installed one.")
    try:
        return spacy.load(name, **options)
    except (OSError, EOFError, ValueError, KeyError) as error:
        raise RelspacyError(f"Cannot open the pipeline {name}: {str(error).strip()}") from None


def _factories(nlp: Language) -> set[str]:
    return {nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
