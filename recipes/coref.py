"""Rebuilds the bundled co-reference weights: `python -m recipes.coref --corpora DIR`.

The resolver reads each training text with the annotators' answers in place of its own, and a
softmax over each anaphor's candidates is fitted to those answers.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from recipes.coref_data import Example, corpus_examples, gap_examples, gum_examples, with_sentences
from recipes.coref_names import female_percent
from relspacy.files import replacing
from relspacy.formats import read_records
from relspacy.pipeline.bundled_ner import load_ner
from relspacy.pipeline.coref.anaphora import Choice, Ranker
from relspacy.pipeline.coref.component import DEFAULT_THRESHOLD, CorefResolver
from relspacy.pipeline.coref.model import Feature, Model
from relspacy.pipeline.coref.state import Cluster, Mention
from relspacy.pipeline.mentions.component import MentionFinder

ROOT = Path(__file__).parent.parent
# Classes of anaphor in one family share weights, and each learns only how it differs.
FAMILIES = {"he": "pronoun", "it": "pronoun", "they": "pronoun", "person": "noun", "thing": "noun"}
LEAST_DECISIONS = 4  # That a feature must occur in, which also keeps rare words out of the model.
PENALTY = 3.0
UNMARKED = 0.4  # The weight of a nominal that the annotators left unmarked.


class Decision(NamedTuple):
    anaphor: str
    rows: list[list[Feature]]
    right: list[bool]
    weight: float


class Teacher:
    """Stands in for the ranker, noting each choice and its right answers."""

    def __init__(self, example: Example, weight: float, fallback: Ranker) -> None:
        self.example, self.weight, self.fallback = example, weight, fallback
        self.decisions: list[Decision] = []

    def __call__(
        self, mention: Mention, anaphor: str, candidates: list[Cluster], rows: list[list[Feature]]
    ) -> Choice:
        only = self.example.only
        if only not in (None, mention.start_char):
            return self.fallback.choose(mention, anaphor, candidates, rows)
        if only is not None:
            # GAP's rivals always share a gender, which would teach that gender tells little.
            rows = [[feature for feature in row if feature[0] != "lag"] for row in rows]
        entity = self._entity(mention)
        right = [
            entity is not None and any(self._entity(m) == entity for m in (c.last, *c.names) if m)
            for c in candidates
        ]
        # An unmarked nominal is unrelated, but a pronoun whose name was missed teaches nothing.
        if any(right) or only is None:
            # Annotators overlook nominals more often than pronouns.
            weight = self.weight * (UNMARKED if mention.noun and entity is None else 1)
            self.decisions.append(Decision(anaphor, rows, [*right, not any(right)], weight))
        return (candidates[right.index(True)] if any(right) else None), 1.0

    def _entity(self, mention: Mention) -> str | None:
        return self.example.entity_at(mention.start_char, mention.end_char)


def train(weighted: Sequence[tuple[Example, float]], names: dict[str, int]) -> Model:
    model = Model({}, names)
    find_mentions = MentionFinder()
    # The second round has the first one's answers for the pronouns that nobody judged.
    for _ in range(2):
        resolver = CorefResolver(model=model)
        decisions = []
        for example, weight in weighted:
            resolver.choose = teacher = Teacher(example, weight, Ranker(model, DEFAULT_THRESHOLD))
            resolver(find_mentions(example.doc))
            decisions += teacher.decisions
        model = Model(fit(decisions), names)
    return model


def fit(decisions: list[Decision]) -> dict[str, dict[Feature, float]]:
    """Maximizes the probability of choosing any right candidate, under a Gaussian prior."""
    counts = Counter(
        (scope, feature)
        for d in decisions
        for scope in (d.anaphor, FAMILIES[d.anaphor])
        for feature in dict.fromkeys(feature for row in d.rows for feature in row)
    )
    columns = {key: i for i, key in enumerate(k for k in counts if counts[k] >= LEAST_DECISIONS)}
    cells = [
        (number, columns[scope, feature])
        for number, (anaphor, row) in enumerate((d.anaphor, r) for d in decisions for r in d.rows)
        for scope in (anaphor, FAMILIES[anaphor])
        for feature in row
        if (scope, feature) in columns
    ]
    right = np.concatenate([d.right for d in decisions])
    matrix = csr_array((np.ones(len(cells)), np.array(cells).T), (len(right), len(columns)))
    owner = np.repeat(np.arange(len(decisions)), [len(d.rows) for d in decisions])
    importance = np.array([d.weight for d in decisions])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(matrix @ weights)
        total, good = np.bincount(owner, odds), np.bincount(owner, odds * right)
        slope = importance[owner] * odds * (1 / total[owner] - right / good[owner])
        value = importance @ np.log(total / good) + PENALTY * weights @ weights / 2
        return value, matrix.T @ slope + PENALTY * weights

    fitted = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    tables: dict[str, dict[Feature, float]] = {anaphor: defaultdict(float) for anaphor in FAMILIES}
    for (scope, feature), weight in zip(columns, fitted.tolist(), strict=True):
        for anaphor, family in FAMILIES.items():
            if scope in (anaphor, family):
                tables[anaphor][feature] += weight
    return {name: {f: round(w, 3) for f, w in table.items()} for name, table in tables.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--output", type=Path, default=ROOT / "relspacy/bundled/coref.msgpack")
    arguments = parser.parse_args()
    ner = with_sentences(load_ner())
    sources = [
        (corpus_examples(read_records(ROOT / "corpus" / "articles"), ner), 1.0),
        (corpus_examples(read_records(ROOT / "corpus" / "constructions"), ner), 1.0),
        (corpus_examples(read_records(ROOT / "recipes" / "coref_texts.rel"), ner), 2.0),
        (gum_examples(arguments.corpora, ["train"], ner), 0.5),
        (gap_examples(arguments.corpora / "gap" / "gap-development.tsv", ner), 0.5),
    ]
    weighted = [(example, weight) for examples, weight in sources for example in examples]
    with replacing(arguments.output) as path:
        path.write_bytes(train(weighted, female_percent()).to_bytes())


if __name__ == "__main__":
    main()
