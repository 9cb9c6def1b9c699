"""Fits a spaCy `ner` as a tagger, several times as fast as `nlp.update` steps through its moves.

The network scores every move (begin, in, last, unit or out, by type) at every token. spaCy's
transition system then takes the best move that is valid.
"""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Adam, Model, set_dropout_rate
from tqdm import tqdm

ENCODER = {
    "@architectures": "relspacy.NameEncoder.v1",
    "width": 96,
    "rows": 14000,
    "dilations": [1, 2, 4, 1],
}
_WARM_UP = 0.03  # The share of the steps over which the learning rate rises.
_HEADROOM = 30  # `nlp.update` clips scores at zero, so they are all raised.


class Name(NamedTuple):
    """A run of words that has one of these types. With none, nothing is known of the words."""

    start: int
    end: int
    types: tuple[str, ...]


class Passage(NamedTuple):
    words: list[str]
    names: list[Name]


def add_ner(nlp: Language, types: Sequence[str], before: str | None = None) -> Any:
    """Add an untrained `ner` whose last layer passes each token's move scores straight on."""
    model = {
        "@architectures": "spacy.TransitionBasedParser.v2",
        "state_type": "ner",
        "extra_state_tokens": False,
        "hidden_width": 4 * len(types) + 2,
        "maxout_pieces": 1,
        "use_upper": False,
        "tok2vec": ENCODER,
    }
    ner: Any = nlp.add_pipe("ner", config={"model": model}, before=before)
    sample = Doc(nlp.vocab, ["."])
    np.random.seed(0)
    ner.initialize(
        lambda: [Example(sample, sample)], labels=ner.moves.get_actions(entity_types=types)
    )
    readout = ner.model.get_ref("lower")
    for name in ("W", "pad"):
        readout.get_param(name).fill(0)
    np.fill_diagonal(readout.get_param("W")[0, :, 0], 1)
    readout.get_param("b").fill(_HEADROOM)
    # The encoder gives zeros for a line break, so this bias makes it continue a name or be none.
    move_scorer(ner).get_param("b")[:] = [move[0] in "IO" for move in moves_of(ner)]
    return ner


def moves_of(ner: Any) -> list[str]:
    """The name of each column of scores: "B-PERSON", "O", ..."""
    return [ner.moves.get_class_name(i) for i in range(ner.moves.n_moves)]


def encoder_of(ner: Any) -> Model:
    return ner.tok2vec.layers[0]


def move_scorer(ner: Any) -> Any:
    return ner.tok2vec.layers[-1]


def batched(passages: Iterable[Passage], words: int) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.words)
        if size >= words:
            yield batch
            batch, size = [], 0


def endlessly(passages: Sequence[Passage]) -> Iterator[Passage]:
    """Pass after pass, each in a new order."""
    rng = random.Random(0)
    while True:
        yield from rng.sample(passages, len(passages))


def fit_tagger(
    ner: Any,
    batches: Iterable[list[Passage]],
    *,
    steps: int,
    learn_rate: float,
    dropout: float,
    epsilon: float = 1e-8,
) -> None:
    """Maximize the probability of the moves that each word's annotation allows."""
    model, columns = ner.tok2vec, {move: i for i, move in enumerate(moves_of(ner))}
    vocab = Vocab()  # Not the pipeline's, which would keep every word and save it.
    optimizer = Adam(learn_rate, beta2=0.99, eps=epsilon, L2=0.01, use_averages=False)
    set_dropout_rate(model, dropout)
    np.random.seed(0)
    progress = tqdm(
        range(steps), "Fitting the ner", unit="step", mininterval=1, leave=False, disable=None
    )
    for step, batch in zip(progress, batches, strict=False):
        scores, backprop = model.begin_update([Doc(vocab, passage.words) for passage in batch])
        allowed = np.concatenate([_allowed_moves(passage, columns) for passage in batch])
        backprop((_softmax(scores) - _softmax(np.where(allowed, scores, -np.inf))) / len(scores))
        move_scorer(ner).get_grad("b").fill(0)
        optimizer.learn_rate = learn_rate * min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
        model.finish_update(optimizer)


def _allowed_moves(passage: Passage, columns: dict[str, int]) -> NDArray[np.bool_]:
    allowed = np.zeros((len(passage.words), len(columns)), dtype=bool)
    allowed[:, columns["O"]] = True
    for start, end, types in passage.names:
        allowed[start:end] = not types
        tags = "U" if end - start == 1 else f"B{'I' * (end - start - 2)}L"
        for label in types:
            for i, tag in enumerate(tags, start):
                allowed[i, columns[f"{tag}-{label}"]] = True
    return allowed


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    # The floor keeps out subnormal numbers, which slow every product that they enter.
    exponentials = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -25))
    return exponentials / exponentials.sum(axis=1, keepdims=True)


def name_f1(ner: Any, passages: list[Passage]) -> float:
    """A name is right if its span is, and its type is one that the annotation allows."""
    right = total = 0
    docs = ner.pipe(Doc(ner.vocab, passage.words) for passage in passages)
    for passage, doc in zip(passages, docs, strict=True):
        gold = {(start, end): types for start, end, types in passage.names}
        found = [ent for ent in doc.ents if gold.get((ent.start, ent.end)) != ()]
        right += sum(ent.label_ in gold.get((ent.start, ent.end), ()) for ent in found)
        total += len(found) + sum(map(bool, gold.values()))
    return 200 * right / total


def passage_of(doc: Doc, spans: Iterable[tuple[int, int, tuple[str, ...]]]) -> Passage:
    """From names given by character offsets. Of those that overlap, the longest is kept."""
    tokens = [token for token in doc if not token.is_space or token.text.count("\n") > 1]
    starts, ends = [t.idx for t in tokens], [t.idx + len(t) for t in tokens]
    names, taken = [], bytearray(len(tokens))
    for start, end, types in sorted(spans, key=lambda span: (not span[2], span[0] - span[1])):
        first, last = bisect_right(ends, start), bisect_left(starts, end)
        if first < last and not any(taken[first:last]):
            taken[first:last] = b"\1" * (last - first)
            names.append(Name(first, last, types))
    return Passage([token.text for token in tokens], sorted(names))
