"""Cuts `en_core_web_lg`'s 400 MB of word vectors down to the bundled `ner`'s 7 MB table."""

import re

import numpy as np
import spacy
from scipy.cluster.vq import kmeans2, vq

from relspacy.pipeline import ner_words
from relspacy.pipeline.ner_words import CASES, CENTROIDS, PART_WIDTH, PARTS, WordTable

SOURCE = "en_core_web_lg"
WORDS = 200_000
ALWAYS_KEPT = 20_000  # The commonest forms, be they words or not.
SAMPLE = 30_000
_WORD = re.compile(r"[a-z][a-z.'&]+")


def build_table() -> WordTable:
    components = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"]
    vocab = spacy.load(SOURCE, exclude=components).vocab
    forms = len(vocab.vectors.key2row)
    rows: dict[str, int] = {}
    commonness: dict[str, list[int]] = {}
    # The forms are listed from the commonest to the rarest.
    for rank, (key, row) in enumerate(vocab.vectors.key2row.items()):
        form = vocab.strings[key]
        word = ner_words.plain(form)
        if rank < ALWAYS_KEPT or _WORD.fullmatch(word):
            rows.setdefault(word, row)
            found = commonness.setdefault(word, [0] * len(CASES))
            case = next((i for i, case in enumerate(CASES) if case(form) == form), 1)
            found[case] = found[case] or min(255, int(24 + 24 * np.log(forms / (rank + 1))))
    # Words that are never capitalized make way for names.
    words = sorted(rows, key=lambda w: -(max(commonness[w]) + 36 * any(commonness[w][1:])))[:WORDS]
    keys = np.array([ner_words.key_of(word) for word in words], dtype=np.uint32)
    keys, kept = np.unique(keys, return_index=True)
    codes, centroids = quantize(vocab.vectors.data[[rows[words[i]] for i in kept]])
    return WordTable(
        keys, codes, np.array([commonness[words[i]] for i in kept], np.uint8), centroids
    )


def quantize(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Keep the principal components, deal them out evenly to the parts, and cluster each part."""
    rng = np.random.default_rng(0)
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6)
    vectors -= vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    best = np.argsort(-variances)[: PARTS * PART_WIDTH]
    reduced = vectors @ (axes[:, best] / variances[best] ** 0.25)
    reduced *= 0.5 / reduced.std()
    parts = reduced.reshape(-1, PART_WIDTH, PARTS).transpose(2, 0, 1)
    centroids = [
        kmeans2(rng.choice(p, SAMPLE), CENTROIDS, minit="points", seed=0)[0] for p in parts
    ]
    codes = [vq(part, found)[0] for part, found in zip(parts, centroids, strict=True)]
    return np.ascontiguousarray(np.transpose(codes), np.uint8), np.array(centroids, np.float32)
