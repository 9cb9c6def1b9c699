"""A peer: the thesis's classifier as most would write it, with Python strings and scikit-learn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from spacy.tokens import Doc

from relspacy.annotation import store
from relspacy.annotation.records import RelationRecord

UNRELATED = "unrelated"
Pair = tuple[str, str]
Mention = tuple[int, int, str]  # Its first word in the sentence, its end, and its type.


class StringClassifier:
    def __init__(self) -> None:
        self.vectorizer = CountVectorizer(analyzer=iter, binary=True, dtype="float32")
        # relspacy's prior covers the bias too, so here the bias is a feature.
        self.model = LogisticRegression(solver="newton-cg", tol=1e-6, fit_intercept=False)

    def examples(self, docs: Sequence[Doc]) -> tuple[Any, list[str]]:
        """A row of features and a label for each pair. Of a pair's labels the first counts."""
        rows, labels = [], []
        for doc in docs:
            relations = reversed(store.read_relations(doc))
            known = {frozenset((r.head, r.tail)): r.label for r in relations}
            for pair, features in pair_features(doc).items():
                rows.append(features)
                labels.append(known.get(frozenset(pair), UNRELATED))
        return self.vectorizer.fit_transform(rows), labels

    def fit(self, docs: Sequence[Doc]) -> "StringClassifier":
        self.model.fit(*self.examples(docs))
        return self

    def pipe(self, docs: Sequence[Doc]) -> Sequence[Doc]:
        found = [pair_features(doc) for doc in docs]
        rows = [features for pairs in found for features in pairs.values()]
        labels = iter(self.model.predict(self.vectorizer.transform(rows)).tolist() if rows else ())
        for doc, pairs in zip(docs, found, strict=True):
            relations = [RelationRecord(head, next(labels), tail) for head, tail in pairs]
            store.write_relations(doc, [r for r in relations if r.label != UNRELATED])
        return docs

    def __call__(self, doc: Doc) -> Doc:
        return self.pipe([doc])[0]

    def lead(self, features: set[str]) -> float:
        """How much likelier a pair's best label is than the next."""
        (probabilities,) = self.model.predict_proba(self.vectorizer.transform([features]))
        *_, second, best = sorted(probabilities)
        return best - second


def pair_features(doc: Doc) -> dict[Pair, set[str]]:
    """For each two entities that share a sentence: their types, words, digrams and trigrams."""
    found: dict[Pair, set[str]] = defaultdict(set)
    for words, entities in _sentences(doc):
        tokens = [f"1 {word}" for word in words]
        for one, other in combinations(sorted(entities), 2):
            a, b = sorted((entities[one][0][2], entities[other][0][2]))
            masked = _masked(words, entities[one] + entities[other])
            features = found[one, other]
            features.update(("bias", f"type {a}", f"type {b}", f"types {a} {b}"), tokens)
            features.update(map(" ".join, zip("2" * len(masked), masked, masked[1:], strict=False)))
            trigrams = zip("3" * len(masked), masked, masked[1:], masked[2:], strict=False)
            features.update(map(" ".join, trigrams))
    return found


def _sentences(doc: Doc) -> Iterator[tuple[list[str], dict[str, list[Mention]]]]:
    """Each sentence's words, and its mentions by entity."""
    starting = defaultdict(list)
    for entity in store.read_entities(doc):
        for mention in entity.mentions:
            starting[mention.start].append((entity, mention.end))
    for sentence in doc.sents:
        tokens = [token for token in sentence if not token.is_space]
        offsets = [token.idx for token in tokens]
        entities = defaultdict(list)
        for start, offset in enumerate(offsets):
            for entity, last_character in starting.get(offset, ()):
                end = start + 1
                while end < len(offsets) and offsets[end] < last_character:
                    end += 1
                entities[entity.id].append((start, end, entity.label))
        if len(entities) > 1:
            yield [token.text for token in tokens], entities


def _masked(words: list[str], mentions: list[Mention]) -> list[str]:
    masked = words.copy()
    for start, _, label in mentions:
        masked[start] = label
    for start, end, _ in mentions:
        masked[start + 1 : end] = [""] * (end - start - 1)
    return list(filter(None, masked))
