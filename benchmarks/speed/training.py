"""MaxEnt and the whole of default training, beside scikit-learn's solvers."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
import spacy
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from benchmarks.speed.strings import StringClassifier
from benchmarks.speed.timing import timed, verdict
from benchmarks.speed.workload import Workload
from relspacy.display.tables import Cell, Table
from relspacy.formats import record_to_doc
from relspacy.learners.linear import Array, Problem
from relspacy.learners.maxent import MaxEnt, objective

CLOSE_ENOUGH = 1.003  # Times the optimum.
SOLVERS = ("lbfgs", "newton-cg")  # The others take far longer on so many sparse features.
_TOLERANCES = [0.004 / 2 ** (step / 2) for step in range(30)]


class Fit(NamedTuple):
    seconds: float
    objective: float


def tables(workload: Workload) -> list[Table]:
    nlp = spacy.blank("en")
    docs = [record_to_doc(nlp, record) for record in workload.task.training]
    features, labels = StringClassifier().examples(docs)
    names, classes = np.unique(labels, return_inverse=True)
    problem = Problem.from_classes(csr_array(features), classes, len(names))

    def maxent(tolerance: float) -> Array:
        return MaxEnt(tolerance=tolerance, intercept=False).fit(problem).weights

    def scikit_learn(solver: str, tolerance: float) -> Array:
        model = LogisticRegression(solver=solver, tol=tolerance, fit_intercept=False, max_iter=1000)
        return model.fit(features, classes).coef_.T

    optimum = _measure(problem, partial(maxent, 1e-7)).objective
    reach = partial(_first_to_reach, problem, optimum * CLOSE_ENOUGH)
    ours = reach(maxent, [MaxEnt.tolerance / 2**step for step in range(10)])
    peers = {solver: reach(partial(scikit_learn, solver), _TOLERANCES) for solver in SOLVERS}
    fastest = min(peers, key=lambda solver: peers[solver].seconds)
    default, _ = workload.default_training
    rows = [
        _row("MaxEnt", ours.seconds, fastest, peers[fastest].seconds, 3),
        _row("Default training", default, "3 lbfgs fits", 3 * peers["lbfgs"].seconds, 1),
    ]
    reached = ", ".join(f"{name} {fit.objective:,.1f}" for name, fit in peers.items())
    note = (
        f"{len(docs)} documents, {len(labels):,} pairs, {features.shape[1]:,} thesis features. The "
        f"objective's optimum is {optimum:,.1f}; MaxEnt reached {ours.objective:,.1f}, {reached}."
    )
    columns = ["Work", "Seconds", "scikit-learn", "Its seconds", "Times as fast", "Target"]
    return [Table("Training", columns, rows, note)]


def _measure(problem: Problem, fit: Callable[[], Array]) -> Fit:
    seconds, weights = timed(fit)
    return Fit(seconds, objective(problem.targets, problem.features @ weights, weights, 1.0))


def _first_to_reach(
    problem: Problem, goal: float, fit: Callable[[float], Array], tolerances: Iterable[float]
) -> Fit:
    """The better of two fits at the loosest tolerance that reaches the goal."""
    for tolerance in tolerances:
        if (first := _measure(problem, partial(fit, tolerance))).objective <= goal:
            return min(first, _measure(problem, partial(fit, tolerance)))
    raise RuntimeError(f"No tolerance brings the objective down to {goal:.1f}.")


def _row(work: str, ours: float, peer: str, theirs: float, target: int) -> list[Cell]:
    aim = verdict(str(target), theirs >= target * ours)
    return [work, f"{ours:.2f}", peer, f"{theirs:.2f}", f"{theirs / ours:.1f}", aim]
