"""Catches the ways in which the classifier would otherwise lose data without a word."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from relspacy.annotation import store
from relspacy.errors import RelspacyError
from relspacy.features.batch import Batch
from relspacy.pipeline.relations.schema import Schema


def batch_to_classify(docs: Sequence[Doc], schema: Schema) -> Batch:
    for doc in docs:
        if store.has_entities(doc):
            _require_sentences(doc)
        elif doc.ents:
            raise RelspacyError(
                "The Doc has doc.ents but no doc._.entities. Add relspacy_mentions and "
                "relspacy_coref before the relation_classifier."
            )
    batch = Batch(docs)
    if unknown := set(batch.entity_labels).difference(schema.types):
        warnings.warn(
            f"The relation model knows the entity types {', '.join(schema.types)}, and finds no "
            f"relations for {', '.join(sorted(unknown))}.",
            stacklevel=1,
        )
    return batch


def training_docs(docs: Iterable[Doc]) -> list[Doc]:
    annotated = [doc for doc in docs if store.has_relations(doc)]
    if not annotated:
        raise RelspacyError(
            "No training document is annotated with relations. A DocBin keeps them only with "
            "store_user_data=True, and `spacy assemble` and a bare nlp.initialize() pass no "
            "documents: use `relspacy train`, `spacy train` or fit(docs)."
        )
    for doc in annotated:
        _require_sentences(doc)
    return annotated


def check_training_config(config: Mapping[str, Any]) -> None:
    if config["training"].get("max_epochs") == -1:
        raise RelspacyError(
            "With max_epochs = -1 spaCy shows the relation_classifier only 100 documents. "
            "Set training.max_epochs to 0 or more."
        )
    for setting in ("max_length", "gold_preproc"):
        if config["corpora"].get("train", {}).get(setting):
            raise RelspacyError(f"corpora.train.{setting} strips the relations. Leave it unset.")


def split_into_sentences(nlp: Language, docs: Iterable[Doc]) -> Iterator[Doc]:
    """References get the sentences that the pipeline's own splitter will give at prediction."""
    splitters = [
        component
        for name, component in nlp.pipeline
        if nlp.get_pipe_meta(name).factory in ("relspacy_sentencizer", "sentencizer")
    ]
    for doc in docs:
        yield splitters[0](doc) if splitters and not doc.has_annotation("SENT_START") else doc


def _require_sentences(doc: Doc) -> None:
    if len(store.entity_rows(doc)) > 1 and not doc.has_annotation("SENT_START"):
        raise RelspacyError(
            "The Doc has no sentence boundaries. Run relspacy_sentencizer or a parser on it first."
        )
