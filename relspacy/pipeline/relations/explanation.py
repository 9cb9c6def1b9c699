"""Why the model decided as it did: for one pair, and for each label."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from relspacy.features.arrays import Array, find, running_total
from relspacy.features.base import Features
from relspacy.features.batch import Batch
from relspacy.features.candidates import Candidates, pair_code
from relspacy.features.vocabulary import join
from relspacy.learners.linear import log_softmax
from relspacy.pipeline.relations.encoding import SLICE_ROWS
from relspacy.pipeline.relations.model import RelationModel
from relspacy.pipeline.relations.schema import UNRELATED
from relspacy.pipeline.relations.signals import SIGNALS

STRONGEST_KEPT = 30

Weights = list[tuple[str, float]]


@dataclass(frozen=True)
class Explanation:
    """The verdict on a pair's likeliest label, or on the one asked about.

    `features` add up, with `bias`, to the log odds of the label against unrelated in `sentence`.
    `signals` add up to the log odds of `score / certainty`, where `certainty` is that of the two
    mentions' co-reference. Both are sorted from "for" to "against".
    """

    head: str
    label: str
    tail: str
    found: bool
    score: float
    threshold: float | None
    sentence: str
    certainty: float
    bias: float
    features: Weights
    signals: Weights

    def show(self, count: int = 10) -> str:
        verdict = "found" if self.found else "not found"
        limit = "" if self.threshold is None else f", threshold {self.threshold:.2f}"
        limit += f", co-reference {self.certainty:.2f}" * (self.certainty < 1)
        parts = {
            "For": [pair for pair in self.features[:count] if pair[1] > 0],
            "Against": [pair for pair in self.features[::-1][:count] if pair[1] < 0],
            "The score, in log odds": self.signals,
        }
        return "\n".join(
            [
                f"{self.head} -[{self.label}]-> {self.tail}: {verdict} "
                f"(score {self.score:.2f}{limit})",
                " ".join(self.sentence.split()),
                *(show_weights(title, weights) for title, weights in parts.items() if weights),
            ]
        )

    def __str__(self) -> str:
        return self.show()


def show_weights(title: str, weights: Weights) -> str:
    return "\n".join([title, *(f"  {amount:+6.2f}  {name}" for name, amount in weights)])


def explain_pair(
    model: RelationModel,
    candidates: Candidates,
    entities: tuple[int, int],
    label: int | None,
    threshold: float | None,
) -> Explanation | None:
    """None if the two are no candidates for it. `head` and `tail` are entity ids."""
    batch, schema = candidates.batch, model.encoder.schema
    code = pair_code(*np.array(entities))
    own = candidates.rows(candidates.pair_code == code)
    if not len(own):
        return None
    decisions = model.decide(candidates, threshold)
    claims, signals, _ = decisions.weighed
    asked = (claims.pair_code == code) & (label is None or claims.best.label == label)
    claim = int(np.where(asked, decisions.score, -1).argmax()) if asked.any() else None
    if claim is not None:
        label = int(claims.best.label[claim])
    blocks = model.encoder.features(own)
    matrix = model.encoder.matrix_of(blocks, own, model.vocabulary)
    chances = np.exp(log_softmax(model.linear.scores(matrix) + model.encoder.offsets(own)))
    certainty = own.certainty()
    chances *= certainty[:, None]
    wanted = schema.allowed[schema.type_pairs(own)] & (schema.class_label >= 0)
    wanted &= label is None or schema.class_label == label
    if not wanted.any():
        return None
    row, chosen = np.unravel_index(np.where(wanted, chances, -1).argmax(), chances.shape)
    label, first, second = int(schema.class_label[chosen]), own.first[row], own.second[row]
    head, tail = batch.entity[[first, second]].tolist()
    if schema.classes_of(own, np.array(row), np.array(label), np.array(head)) != chosen:
        head, tail = tail, head
    score, shares = float(chances[row, chosen]), []
    if claim is not None:
        score = float(decisions.score[claim])
        shares = _ranked(list(SIGNALS), signals[claim] * model.calibration.weights[label])
    if threshold is None and not model.encoder.by_entity_pair:
        threshold = model.calibration.threshold
    start, end = batch.sentence_edges[[batch.sentence[first], batch.sentence[second] + 1]]
    return Explanation(
        batch.entity_ids[head],
        schema.labels[label],
        batch.entity_ids[tail],
        claim is not None and bool(decisions.accepted[claim]),
        score,
        threshold,
        batch.docs[0].text[batch.char_start[start] : batch.char_end[end - 1]],
        float(certainty[row]),
        float(model.linear.bias[chosen] - model.linear.bias[UNRELATED]),
        _contributions(model, blocks, matrix[[row]], int(chosen)),
        shares,
    )


def strongest_features(model: RelationModel, batch: Batch) -> dict[str, Weights]:
    """Each label's largest weights above the mean, named from the candidates that have them."""
    labels, wanted = model.encoder.schema.labels, {}
    class_count = len(model.linear.bias)
    for number, label in enumerate(labels):
        weights = model.linear.weights @ (np.eye(class_count)[number + 1] - 1 / class_count)
        count = min(STRONGEST_KEPT, len(weights))
        columns = np.argpartition(-weights, count - 1)[:count]
        wanted[label] = (model.vocabulary.keys[columns], weights[columns])
    missing, names = np.unique(np.concatenate([keys for keys, _ in wanted.values()])), {}
    for part in model.encoder.candidates(batch).slices(SLICE_ROWS):
        names.update(_name_keys(model.encoder.features(part), missing))
        missing = missing[[key not in names for key in missing.tolist()]]
        if not len(missing):
            break
    return {
        label: [
            pair
            for pair in _ranked([names.get(key, "") for key in keys.tolist()], weights)
            if pair[0] and pair[1] > 0
        ]
        for label, (keys, weights) in wanted.items()
    }


def _contributions(
    model: RelationModel, blocks: list[Features], row: csr_array, chosen: int
) -> Weights:
    row.sum_duplicates()
    keys = model.vocabulary.keys[row.indices]
    names = _name_keys(blocks, keys)
    amounts = row.data * _against_unrelated(model.linear.weights[row.indices], chosen)
    return _ranked([names[key] for key in keys.tolist()], amounts)


def _against_unrelated(weights: Array | csr_array, chosen: int) -> Array:
    contrast = np.zeros(weights.shape[1], dtype=np.float32)
    contrast[[chosen, UNRELATED]] = 1, -1
    return weights @ contrast


def _name_keys(blocks: list[Features], sorted_keys: Array) -> dict[int, str]:
    _, keys, _ = join(blocks)
    entries = find(sorted_keys, keys)[1].nonzero()[0]
    entries = entries[np.unique(keys[entries], return_index=True)[1]]
    edges = running_total(np.array([len(block.keys) for block in blocks]))
    owners = edges.searchsorted(entries, "right") - 1
    return {
        int(keys[entry]): blocks[owner].name(int(entry - edges[owner]))
        for entry, owner in zip(entries, owners, strict=True)
    }


def _ranked(names: list[str], amounts: Array) -> Weights:
    """Amounts of one name are added, as the dimensions of a word vector are."""
    totals: dict[str, float] = {}
    for name, amount in zip(names, amounts.tolist(), strict=True):
        totals[name] = totals.get(name, 0) + amount
    return sorted(((name, x) for name, x in totals.items() if x), key=lambda pair: -pair[1])
