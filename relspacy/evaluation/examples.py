"""Scores spaCy's `Example`s, for `nlp.evaluate`, `spacy train` and `spacy evaluate`."""

import warnings
from collections.abc import Collection, Iterable
from typing import Any

from spacy.training import Example

from relspacy.annotation import store
from relspacy.evaluation.scores import score
from relspacy.formats import doc_to_record


def score_examples(
    examples: Iterable[Example], symmetric_labels: Collection[str] = ()
) -> dict[str, Any]:
    annotated = [example for example in examples if store.has_relations(example.reference)]
    if not annotated:
        # Not an error, as the pipeline's other components may still have something to score.
        warnings.warn(
            "No reference has relations to score. A DocBin keeps them only with "
            "store_user_data=True, and max_length and gold_preproc strip them.",
            stacklevel=2,
        )
        return dict.fromkeys(("rel_micro_p", "rel_micro_r", "rel_micro_f", "rel_per_label"))
    evaluation = score(
        [doc_to_record(example.reference, tokens=False) for example in annotated],
        [doc_to_record(example.predicted, tokens=False) for example in annotated],
        symmetric_labels=symmetric_labels,
        given_entities=any(store.has_given_entities(example.predicted) for example in annotated),
    )
    return {
        "rel_micro_p": evaluation.micro.precision,
        "rel_micro_r": evaluation.micro.recall,
        "rel_micro_f": evaluation.micro.f1,
        "rel_macro_f": evaluation.macro_f1,
        "rel_per_label": {
            label: {"p": counts.precision, "r": counts.recall, "f": counts.f1}
            for label, counts in evaluation.per_label.items()
        },
        "rel_pair_acc": evaluation.confusion.accuracy,
        "rel_pair_f": evaluation.confusion.micro.f1,
        "rel_unreachable": evaluation.unreachable,
        "rel_entities": evaluation.setting,
    }
