"""The `relation_classifier` pipeline component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch

from relspacy.annotation import store
from relspacy.annotation.records import RelationRecord
from relspacy.errors import RelspacyError
from relspacy.features.batch import Batch
from relspacy.pipeline.chunks import chunks
from relspacy.pipeline.relations import checks, storage
from relspacy.pipeline.relations.explanation import strongest_features
from relspacy.pipeline.relations.fitting import fit_model
from relspacy.pipeline.relations.model import RelationModel
from relspacy.pipeline.relations.records import to_records
from relspacy.pipeline.relations.settings import Settings

MODEL_FILE = "model.msgpack"
_BATCH_TOKENS = 20_000


class RelationClassifier(Pipe):
    """Finds the relations between a Doc's entities. It is fitted in one go, by `fit`."""

    def __init__(
        self,
        name: str,
        settings: Settings,
        *,
        threshold: float | None,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        self.name, self.settings, self.scorer = name, settings, scorer
        self.threshold = threshold
        self._model: RelationModel | None = None
        self._feature_states: storage.FeatureStates = {}
        self._was_loaded = False

    @property
    def threshold(self) -> float | None:
        """The least score that is reported. None: the one tuned in training."""
        return self._threshold

    @threshold.setter
    def threshold(self, value: float | None) -> None:
        if value is not None and not 0 <= value <= 1:
            raise RelspacyError(f"The threshold is a probability from 0 to 1, not {value}.")
        self._threshold = value

    @property
    def trained_model(self) -> RelationModel:
        if self._model is None:
            raise RelspacyError(
                f"The {self.name} is not trained. Call its fit(docs), run `relspacy train`, or "
                "use the bundled pipeline, relspacy.load()."
            )
        return self._model

    @trained_model.setter
    def trained_model(self, model: RelationModel) -> None:
        self._model = model

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._model.encoder.schema.labels) if self._model else ()

    @property
    def symmetric_labels(self) -> tuple[str, ...]:
        flags = self._model.encoder.schema.symmetric if self._model else ()
        return tuple(label for label, flag in zip(self.labels, flags, strict=True) if flag)

    @property
    def window(self) -> int:
        """How many sentences apart two related entities may be."""
        return self.trained_model.encoder.schema.window

    def strongest_features(self, count: int = 10) -> dict[str, list[tuple[str, float]]]:
        """Each label's most telling features. The model keeps the names of 30."""
        return {label: found[:count] for label, found in self.trained_model.strongest.items()}

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            self.set_annotations(docs, self.predict(docs))
            yield from docs

    def predict(self, docs: Sequence[Doc]) -> list[list[RelationRecord]]:
        """Each Doc's relations. The Docs are left as they are."""
        model, found = self.trained_model, []
        for part in chunks(docs, _BATCH_TOKENS):
            batch = checks.batch_to_classify(part, model.encoder.schema)
            candidates = model.encoder.candidates(batch)
            if len(candidates):
                found += to_records(model, batch, model.decide(candidates, self.threshold))
            else:
                found += [[] for _ in part]
        return found

    def set_annotations(self, docs: Sequence[Doc], found: list[list[RelationRecord]]) -> None:
        for doc, relations in zip(docs, found, strict=True):
            store.write_relations(doc, relations)

    def fit(self, docs: Iterable[Doc]) -> Self:
        """Learn from Docs with sentences, entities and relations, replacing any earlier model."""
        annotated = checks.training_docs(docs)
        prepared = {
            name: found.prepare(annotated) for name, found in self.settings.features.items()
        }
        states = {name: state for name, state in prepared.items() if state is not None}
        if not states:
            raise RelspacyError("The feature sets need a parse or vectors, and the Docs have none.")
        for name, state in states.items():
            self.settings.features[name].restore(state)
        batch = Batch(annotated)
        model = fit_model(batch, self.settings, [self.settings.features[name] for name in states])
        self._model = replace(model, strongest=strongest_features(model, batch))
        self._feature_states, self._was_loaded = states, False
        return self

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Fit on the references. This is where `spacy train` trains the classifier."""
        docs = [example.reference for example in get_examples()]
        is_dummy = len(docs) == 1 and not store.has_relations(docs[0])
        if is_dummy and self._model is not None:
            return
        if nlp is not None:
            checks.check_training_config(nlp.config)
            docs = list(checks.split_into_sentences(nlp, docs))
        self.fit(docs)

    def update(self, examples: Iterable[Example], *, losses: Any = None, **_: Any) -> Any:
        """Nothing is left to learn, unless `spacy train` skipped `initialize`."""
        if self._was_loaded:
            raise RelspacyError(
                f"A loaded or sourced {self.name} cannot be updated. To train it afresh use "
                'factory = "relation_classifier"; to keep it, list it in frozen_components.'
            )
        return losses

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        if self.scorer is None:
            return {}
        return self.scorer(examples, symmetric_labels=self.symmetric_labels)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.to_bytes(self.trained_model, self._feature_states, self.threshold)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._model, self._feature_states, saved = storage.from_bytes(data, self.settings.features)
        self.threshold, self._was_loaded = saved if self.threshold is None else self.threshold, True
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = self.to_bytes()
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / MODEL_FILE).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes((Path(path) / MODEL_FILE).read_bytes())
