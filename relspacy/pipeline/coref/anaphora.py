"""Resolves pronouns and nominals, reading from left to right."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import repeat
from math import exp

from relspacy.annotation.records import NAME
from relspacy.pipeline.coref.features import describe_choices
from relspacy.pipeline.coref.memory import Memory
from relspacy.pipeline.coref.mislabelled import recover
from relspacy.pipeline.coref.model import Feature, Model
from relspacy.pipeline.coref.state import GENDERS, SUBJECT, Cluster, Mention
from relspacy.pipeline.mentions.labels import PERSON
from relspacy.pipeline.mentions.lexicon import GRAMMAR
from relspacy.pipeline.mentions.tokens import Tokens

Choice = tuple[Cluster | None, float]
# Takes the mention, its class of anaphor, the candidates and their features.
Chooser = Callable[[Mention, str, list[Cluster], list[list[Feature]]], Choice]

_ANCHORED_SCORE = 0.85
_DEFINITE, _INDEFINITE = GRAMMAR["definite"], GRAMMAR["indefinite"]


@dataclass(frozen=True)
class Ranker:
    """Chooses the likeliest candidate under a softmax, if its probability is high enough."""

    model: Model
    threshold: float

    def choose(
        self, mention: Mention, anaphor: str, candidates: list[Cluster], rows: list[list[Feature]]
    ) -> Choice:
        weight, absent = self.model.weights.get(anaphor, {}).get, repeat(0.0)
        odds = [exp(sum(map(weight, row, absent))) for row in rows]
        best = max(odds[:-1])
        probability = best / sum(odds)
        if probability < self.threshold:
            return None, 1.0
        return candidates[odds.index(best)], round(probability, 3)


def resolve_anaphors(
    tokens: Tokens, mentions: list[Mention], model: Model, choose: Chooser
) -> None:
    """Give each nominal a cluster, and each third-person pronoun one where it is clear."""
    memory = Memory()
    subjects = {m.sentence: m for m in mentions if m.role == SUBJECT and m.kind == NAME}

    def rank(
        mention: Mention, anaphor: str, candidates: list[Cluster], coming: Cluster | None
    ) -> None:
        if candidates:
            rows = describe_choices(tokens, mention, candidates, memory, coming)
            mention.cluster, mention.score = choose(mention, anaphor, candidates, rows)
        else:
            recover(tokens, model, memory, mention)

    for mention in mentions:
        if mention.cluster:
            pass
        elif mention.partner and mention.partner.cluster:
            mention.cluster = mention.partner.cluster
        elif noun := mention.noun:
            opening = tokens.lowers[mention.phrase]
            if opening not in _INDEFINITE and (alike := memory.anchored_alike(mention, noun)):
                mention.cluster, mention.score = alike, _ANCHORED_SCORE
            elif opening in _DEFINITE:
                anaphor = "person" if noun.type == PERSON else "thing"
                rank(mention, anaphor, memory.for_nominal(mention, noun), None)
            if not mention.cluster:
                mention.cluster = Cluster(mention.label, mention.type, plural=noun.plural)
        elif mention.pronoun and (person := mention.pronoun.person) not in ("I", "we"):
            # In "After he left Orbix, Aas moved", the subject is yet to come.
            subject = subjects.get(mention.sentence)
            coming = subject.cluster if subject and subject.start > mention.start else None
            candidates = memory.for_pronoun(mention, person, coming)
            rank(mention, "he" if person in GENDERS else person, candidates, coming)
        memory.notice(mention)
