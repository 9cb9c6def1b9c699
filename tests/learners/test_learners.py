import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from relspacy.errors import RelspacyError
from relspacy.learners.iterative_scaling import IterativeScaling
from relspacy.learners.linear import IMPOSSIBLE, Problem, log_softmax
from relspacy.learners.maxent import MaxEnt
from relspacy.learners.naive_bayes import NaiveBayes
from relspacy.learners.winnow import BalancedWinnow, Winnow

EXACT = MaxEnt(variance=0.7, tolerance=1e-8, intercept=False)


def sparse(rows):
    return csr_array(np.array(rows, dtype=np.float32))


@pytest.fixture
def data():
    random = np.random.default_rng(0)
    features = (random.random((300, 20)) < 0.2) * 1.0
    classes = (features @ random.normal(size=(20, 3)) + random.normal(0, 0.3, (300, 3))).argmax(1)
    # Repeated and empty columns exercise the merging of identical ones.
    features = np.hstack([features, features[:, :4], features[:, :1], np.zeros((300, 2))])
    return features, classes, Problem.from_classes(sparse(features), classes, 3)


def test_naive_bayes_agrees_with_scikit_learn(data):
    features, classes, problem = data
    ours = log_softmax(NaiveBayes(0.5).fit(problem).scores(problem.features))
    theirs = MultinomialNB(alpha=0.5).fit(features, classes).predict_log_proba(features)
    np.testing.assert_allclose(ours, theirs, atol=1e-4)


def test_maxent_agrees_with_scikit_learn(data):
    features, classes, problem = data
    theirs = LogisticRegression(C=0.7, fit_intercept=False, tol=1e-10, max_iter=1000)
    expected = theirs.fit(features, classes).coef_.T
    np.testing.assert_allclose(EXACT.fit(problem).weights, expected, atol=2e-3)


def test_iterative_scaling_reaches_the_same_optimum(data):
    slow = IterativeScaling(0.7, iterations=1500, intercept=False).fit(data[2])
    np.testing.assert_allclose(slow.weights, EXACT.fit(data[2]).weights, atol=5e-3)


def test_a_target_of_two_is_the_example_twice(data):
    problem = data[2]
    doubled = Problem(problem.features, problem.targets * 2, problem.offsets)
    repeated = problem.rows(np.tile(np.arange(300), 2))
    np.testing.assert_allclose(EXACT.fit(doubled).weights, EXACT.fit(repeated).weights, atol=2e-3)


def test_a_class_that_is_ruled_out_learns_nothing_from_the_example():
    problem = Problem.from_classes(sparse([[1, 0], [0, 1]]), np.array([0, 1]), 3)
    problem.offsets[0, 2] = IMPOSSIBLE
    weights = EXACT.fit(problem).weights
    assert weights[0, 2] == 0
    assert weights[1, 2] < -0.1


def test_maxent_recovers_from_offsets_that_are_surely_wrong():
    # There the loss is nearly flat, so Newton's step is many thousand times too long.
    problem = Problem.from_classes(sparse([[5, 5], [5, 5]]), np.array([0, 1]), 2)
    problem = Problem(problem.features, problem.targets * 1e5, problem.offsets + np.array([30, 0]))
    scores = MaxEnt().fit(problem).scores(problem.features) + problem.offsets
    np.testing.assert_allclose(np.exp(log_softmax(scores)), 0.5, atol=0.05)


def test_winnow_follows_a_trace_worked_by_hand():
    # Class 0 has three distinct features, so theta is 1.5. Class 1 has two, so theta is 1.
    # (1,0,0,0) is class 0. Sums 1, 1: unit 0 misses, so its w0 = 2.
    # (0,0,1,1) is class 1. Sums 2, 2: unit 0 is wrong, so its w2 = w3 = 1/2.
    # (1,1,1,0) is class 0. Sums 3.5, 3: unit 1 is wrong, so its w0 = w1 = w2 = 1/2.
    features = sparse([[1, 0, 0, 0], [0, 0, 1, 1], [1, 1, 1, 0]])
    model = Winnow().fit(Problem.from_classes(features, np.array([0, 1, 0]), 2))
    assert model.weights.T.tolist() == [[2, 1, 0.5, 0.5], [0.5, 0.5, 0.5, 1]]


def test_balanced_winnow_learns_negative_weights_that_the_thesis_winnow_cannot(data):
    _, classes, problem = data

    def accuracy(model):
        return (model.scores(problem.features).argmax(axis=1) == classes).mean()

    balanced = BalancedWinnow().fit(problem)
    assert (balanced.weights < 0).any()
    assert accuracy(balanced) > max(0.8, accuracy(Winnow().fit(problem)))


@pytest.mark.parametrize("learner", [NaiveBayes(), IterativeScaling(), Winnow()])
def test_counting_learners_refuse_negative_values(learner):
    with pytest.raises(RelspacyError, match="vectors = null"):
        learner.fit(Problem.from_classes(sparse([[1, -1]]), np.array([0]), 2))
