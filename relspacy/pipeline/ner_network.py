"""`relspacy.NameEncoder.v1`: a light token encoder for spaCy's `ner`.

Each distinct word of a batch is embedded once. Dilated convolutions then read its neighbours,
and a pooling layer shares what they found among a document's uses of one word, so that
"Ingrid Aas" tells what a later "Aas" is.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps

from relspacy.pipeline import ner_words
from relspacy.pipeline.chunks import chunks
from relspacy.pipeline.ner_words import (
    AFFIXES,
    CAPITALIZED,
    FLAGS,
    KEY,
    SKIPPED,
    VECTOR_WIDTH,
    WordTable,
)

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]
Backprop = Callable[[Floats], Any]

NAME = "name_encoder"
_SPELLING_WIDTH = 48
_CHUNK = 1500  # Tokens encoded at once, so that they stay in the processor's cache.
_UNKNOWN_RATE = 0.12  # How often training hides a capitalized word, to learn unseen names.
_OPS = NumpyOps()


class _Batch(NamedTuple):
    """The tokens of some Docs in a row, without the white space that is skipped."""

    words: NDArray[np.uint32]  # Each distinct word's description.
    word_of: Indices
    before: Indices  # How many tokens of its Doc come before each, and after.
    after: Indices
    pooled: Indices  # The tokens that share their findings, and the group of each.
    group_of: Indices


def build_name_encoder(width: int, rows: int, dilations: list[int]) -> Model:
    """The pooling layer comes before the last convolution."""
    layers = [_block("embed", _embed, _SPELLING_WIDTH + VECTOR_WIDTH, 2 * width, width)]
    layers += [_block("convolve", _convolve, 3 * width, width, width, step=d) for d in dilations]
    layers.insert(-1, _block("pool", _pool, width, width, width))
    layers[0].attrs.update(table=[], rows=rows)
    layers[0].set_param("E", None)
    return Model(NAME, _encode, init=_initialize, layers=layers, dims={"nO": width})


def word_table(encoder: Model) -> WordTable | None:
    return _table(encoder.layers[0])


def set_word_table(encoder: Model, table: WordTable) -> None:
    encoder.layers[0].attrs["table"] = list(table)


def _table(embed: Model) -> WordTable | None:
    return WordTable(*embed.attrs["table"]) if embed.attrs["table"] else None


def _block(name: str, forward: Callable, n_in: int, hidden: int, n_out: int, **attrs: int) -> Model:
    params = dict.fromkeys(("W1", "b1", "W2"))
    dims: dict[str, int | None] = {"nI": n_in, "nH": hidden, "nO": n_out}
    return Model(name, forward, params=params, dims=dims, attrs={"dropout_rate": 0.0, **attrs})


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    def normal(scale: float, *shape: int) -> Any:
        return np.random.normal(0, scale, shape).astype(np.float32)

    embed = model.layers[0]
    embed.set_param("E", normal(0.05, embed.attrs["rows"], _SPELLING_WIDTH))
    for layer in model.layers:
        n_in, hidden, n_out = map(layer.get_dim, ("nI", "nH", "nO"))
        layer.set_param("W1", normal((2 / n_in) ** 0.5, n_in, hidden))
        layer.set_param("b1", normal(0, hidden))
        layer.set_param("W2", normal((1 if layer is embed else 0.3) / hidden**0.5, hidden, n_out))


def _encode(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Floats], Callable]:
    outputs: list[Floats] = []
    passes = []
    for chunk in [docs] if is_train else chunks(docs, _CHUNK):
        batch, kept = _read(chunk)
        X, backprops = None, []
        for layer in model.layers:
            X, backprop = layer((X, batch), is_train)
            backprops += [backprop] * is_train
        # Skipped white space gets zeros.
        Y = np.zeros((len(kept), model.get_dim("nO")), dtype=np.float32)
        Y[kept] = X
        outputs += np.split(Y, np.cumsum([len(doc) for doc in chunk[:-1]], dtype=np.intp))
        passes.append((kept, backprops))

    def backprop_all(d_outputs: list[Floats]) -> list[Doc]:
        ((kept, backprops),) = passes
        dX = np.concatenate(d_outputs)[kept]
        for backprop in reversed(backprops):
            dX = backprop(dX)
        return []

    return outputs, backprop_all


def _read(docs: list[Doc]) -> tuple[_Batch, NDArray[np.bool_]]:
    orths = np.concatenate([doc.to_array(ORTH) for doc in docs])
    doc_of = np.repeat(np.arange(len(docs)), [len(doc) for doc in docs])
    distinct, first, word_of = np.unique(orths, return_index=True, return_inverse=True)
    owners = zip(distinct.tolist(), doc_of[first].tolist(), strict=True)
    words = ner_words.describe([docs[i].vocab.strings[orth] for orth, i in owners])
    kept = words[word_of, FLAGS] != SKIPPED
    word_of, doc_of = word_of[kept], doc_of[kept]
    lengths = np.bincount(doc_of)
    after = np.cumsum(lengths)[doc_of] - np.arange(len(doc_of)) - 1
    pooled = np.flatnonzero(words[word_of, FLAGS])
    groups = doc_of[pooled] << 32 | words[word_of[pooled], KEY]
    group_of = np.unique(groups, return_inverse=True)[1]
    return _Batch(words, word_of, lengths[doc_of] - 1 - after, after, pooled, group_of), kept


def _embed(layer: Model, inputs: tuple[None, _Batch], is_train: bool) -> tuple[Floats, Backprop]:
    batch, table, E = inputs[1], _table(layer), np.asarray(layer.get_param("E"))
    words = _hide_some(batch.words) if is_train else batch.words
    keys, rows = words[:, KEY], np.delete(words, FLAGS, axis=1).T % len(E)
    X = np.zeros((len(keys), layer.get_dim("nI")), dtype=np.float32)
    X[:, :_SPELLING_WIDTH] = np.take(E, rows, axis=0).sum(axis=0)
    if table:
        X[:, _SPELLING_WIDTH:] = table.look_up(keys)
    Y, backprop_dense = _dense(layer, X, is_train)

    def backprop(dY: Floats) -> None:
        d_spelling = backprop_dense(_sums(dY, batch.word_of, len(keys)))[:, :_SPELLING_WIDTH]
        layer.inc_grad("E", _sums(np.tile(d_spelling, (len(rows), 1)), rows.ravel(), len(E)))

    return Y.take(batch.word_of, axis=0), backprop


def _hide_some(words: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Make some words unknown, a third of them down to their letters, so that context counts."""
    rates = np.where(words[:, FLAGS] & CAPITALIZED, _UNKNOWN_RATE, _UNKNOWN_RATE / 5)
    draws = np.random.random(len(words)) / rates
    hidden = np.zeros(words.shape, dtype=bool)
    hidden[draws < 1, KEY] = hidden[draws < 1 / 3, AFFIXES:] = True
    return np.where(hidden, np.random.randint(2**32, size=words.shape, dtype=np.uint32), words)


def _convolve(
    layer: Model, inputs: tuple[Floats, _Batch], is_train: bool
) -> tuple[Floats, Backprop]:
    (X, batch), step = inputs, layer.attrs["step"]
    no_left, no_right = batch.before < step, batch.after < step
    windows = np.empty((len(X), 3, X.shape[1]), dtype=np.float32)
    windows[step:, 0], windows[:, 1], windows[:-step, 2] = X[:-step], X, X[step:]
    windows[no_left, 0] = windows[no_right, 2] = 0
    Y, backprop_dense = _dense(layer, windows.reshape(len(X), layer.get_dim("nI")), is_train)
    Y += X

    def backprop(dY: Floats) -> Floats:
        d_windows = backprop_dense(dY).reshape(windows.shape)
        d_windows[no_left, 0] = d_windows[no_right, 2] = 0
        dX = dY + d_windows[:, 1]
        dX[:-step] += d_windows[step:, 0]
        dX[step:] += d_windows[:-step, 2]
        return dX

    return Y, backprop


def _pool(layer: Model, inputs: tuple[Floats, _Batch], is_train: bool) -> tuple[Floats, Backprop]:
    X, batch = inputs
    sizes = np.bincount(batch.group_of).astype(np.float32)[:, None]
    means = _sums(X[batch.pooled], batch.group_of, len(sizes)) / sizes
    shared, backprop_dense = _dense(layer, means, is_train)
    X[batch.pooled] += shared[batch.group_of]

    def backprop(dY: Floats) -> Floats:
        d_means = backprop_dense(_sums(dY[batch.pooled], batch.group_of, len(sizes)))
        dY[batch.pooled] += (d_means / sizes)[batch.group_of]
        return dY

    return X, backprop


def _dense(layer: Model, X: Floats, is_train: bool) -> tuple[Floats, Backprop]:
    """relu(X W1 + b1) W2."""
    W1, b1, W2 = map(layer.get_param, ("W1", "b1", "W2"))
    # numpy's product is the faster, but it starts threads, which worker processes fight over.
    product: Any = _OPS.gemm if len(X) and not is_train else np.matmul
    H = product(X, W1)
    H += b1
    np.maximum(H, 0, out=H)
    keep = np.float32(1 - is_train * layer.attrs["dropout_rate"])
    if keep < 1:
        noise = np.frombuffer(np.random.bytes(H.size), dtype=np.uint8).reshape(H.shape)
        H *= noise < int(256 * keep)
        H /= keep

    def backprop(dY: Floats) -> Floats:
        dH = dY @ (W2.T / keep)
        dH *= H > 0
        layer.inc_grad("W2", H.T @ dY)
        layer.inc_grad("W1", X.T @ dH)
        layer.inc_grad("b1", dH.sum(axis=0))
        return dH @ W1.T

    return product(H, W2), backprop


def _sums(X: Floats, group_of: NDArray[Any], groups: int) -> Any:
    sums: Any = np.zeros((groups, X.shape[1]), dtype=np.float32)
    _OPS.scatter_add(sums, group_of.astype(np.int32), X)
    return sums
