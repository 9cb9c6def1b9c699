"""From a corpus to a trained spaCy pipeline."""

import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import spacy
from confection import ConfigValidationError
from spacy.language import Language
from spacy.tokens import Doc

from relspacy.annotation import store
from relspacy.annotation.records import NOMINAL
from relspacy.errors import RelspacyError
from relspacy.formats import ReadOptions, read_records, record_to_doc
from relspacy.formats.record import Record
from relspacy.formats.writing import blank_pipeline
from relspacy.pipeline.loading import CLASSIFIER, keep_ruled_lines_whole, open_pipeline

NER_CHOICES = ("auto", "fit", "none")
SENTENCIZER = "relspacy_sentencizer"

Components = Mapping[str, Mapping[str, Any]]


def train(
    corpora: Sequence[str | Path] | str | Path,
    *,
    config: str | Path | None = None,
    ner: str = "auto",
    lang: str = "en",
    annotator: str | None = None,
    options: ReadOptions = ReadOptions(),  # noqa: B008 (frozen)
    skipped: Counter[str] | None = None,
) -> Language:
    """Train a pipeline on annotated files or folders, in any format that relspacy reads.

    `annotator` names a spaCy pipeline whose parser and word vectors give further features.
    `skipped` counts, by cause, what could not be used.
    """
    paths = [corpora] if isinstance(corpora, str | Path) else corpora
    sources = {str(path): list(read_records(Path(path), options, skipped)) for path in paths}
    unannotated = sum(record.relations is None for found in sources.values() for record in found)
    if skipped is not None:
        skipped["documents not annotated for relations"] += unannotated
    return train_on_records(sources, config=config, ner=ner, lang=lang, annotator=annotator)


def train_on_records(
    sources: Mapping[str, Sequence[Record]],
    *,
    config: str | Path | Components | None = None,
    ner: str = "auto",
    lang: str = "en",
    annotator: str | None = None,
) -> Language:
    """As `train`, on each corpus's records. `config` may also be the components' settings."""
    if ner not in NER_CHOICES:
        raise RelspacyError(f"ner must be one of {', '.join(NER_CHOICES)}, not {ner!r}.")
    components = read_components(config) if isinstance(config, str | Path) else config or {}
    nlp = keep_ruled_lines_whole(_annotator(annotator) if annotator else blank_pipeline(lang))
    _add(nlp, SENTENCIZER, components, first=True)
    classifier = _add(nlp, CLASSIFIER, components)
    with nlp.select_pipes(disable=CLASSIFIER):
        docs = list(nlp.pipe(_docs(nlp, sources), batch_size=64))
    classifier.fit(docs)
    _add_entity_finders(nlp, [doc for doc in docs if store.has_entities(doc)], ner, components)
    nlp.meta.update(name="relations", version="0.1.0")
    return nlp


def read_components(path: str | Path) -> Components:
    """The `[components]` of a spaCy config."""
    if not Path(path).is_file():
        raise RelspacyError(f"{path}: no such config file.")
    try:
        components = spacy.util.load_config(path, interpolate=True).get("components", {})
    except (ConfigValidationError, UnicodeDecodeError) as error:
        raise RelspacyError(f"{path}: {str(error).strip()}") from None
    if CLASSIFIER not in components:
        raise RelspacyError(f"{path} has no section [components.{CLASSIFIER}].")
    return components


def _docs(nlp: Language, sources: Mapping[str, Sequence[Record]]) -> list[Doc]:
    docs = []
    for number, records in enumerate(sources.values()):
        for record in records:
            docs.append(record_to_doc(nlp, record))
            store.write_source(docs[-1], str(number))
    return docs


def _annotator(name: str) -> Language:
    nlp = open_pipeline(name, exclude=["ner", "senter"])
    nlp.meta["description"] = f"Relation extraction, with components of {nlp.meta['name']}."
    nlp.meta.pop("performance", None)
    return nlp


def _add(nlp: Language, factory: str, components: Components, **place: Any) -> Any:
    config = {key: value for key, value in components.get(factory, {}).items() if key != "factory"}
    try:
        return nlp.add_pipe(factory, config=config, **place)
    except (ConfigValidationError, spacy.util.catalogue.RegistryError) as error:
        raise RelspacyError(f"In the config of {factory}: {str(error).strip()}") from None


def _add_entity_finders(nlp: Language, docs: list[Doc], ner: str, components: Components) -> None:
    """Add what takes plain text to the corpus's kind of entities."""
    entities = [entity for doc in docs for entity in store.read_entities(doc)]
    label_map = {label: label for label in sorted({entity.label for entity in entities})}
    if ner != "none":
        from relspacy.pipeline.bundled_ner import load_ner
        from relspacy.training.ner import fit_ner, map_bundled_types

        bundled_types = map_bundled_types(docs) if ner == "auto" and nlp.lang == "en" else None
        if bundled_types is None:
            fit_ner(nlp, docs)
        else:
            label_map = bundled_types
            with warnings.catch_warnings():
                # The bundled ner carries its own word vectors, whatever this pipeline's are.
                warnings.filterwarnings("ignore", message=r"\[W113\]")
                nlp.add_pipe("ner", source=load_ner(), before=CLASSIFIER)
    has_nominals = any(m.kind == NOMINAL for entity in entities for m in entity.mentions)
    mentions = {"label_map": label_map, "nominals": has_nominals}
    mentions |= components.get("relspacy_mentions", {})
    _add(nlp, "relspacy_mentions", {"relspacy_mentions": mentions}, before=CLASSIFIER)
    _add(nlp, "relspacy_coref", components, before=CLASSIFIER)
