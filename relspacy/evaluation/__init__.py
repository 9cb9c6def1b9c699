"""Scores, significance tests, cross-validation and the thesis's experiments."""

from relspacy.evaluation.counts import Confusion, Counts
from relspacy.evaluation.official import docred_scores, plain_text_scores, semeval_f1
from relspacy.evaluation.runs import cross_validate, evaluate, predict
from relspacy.evaluation.scores import Evaluation, score

__all__ = [
    "Confusion",
    "Counts",
    "Evaluation",
    "cross_validate",
    "docred_scores",
    "evaluate",
    "plain_text_scores",
    "predict",
    "score",
    "semeval_f1",
]
