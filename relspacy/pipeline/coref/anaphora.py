"""Resolves pronouns and nominals, reading from left to right."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice, repeat
from math import exp

from relspacy.annotation.records import NAME
from relspacy.pipeline.coref.apposition import can_be
from relspacy.pipeline.coref.features import describe_choices
from relspacy.pipeline.coref.model import Feature, Model
from relspacy.pipeline.coref.state import ROLES, SUBJECT, SUBJECTS, Cluster, Mention
from relspacy.pipeline.mentions.labels import ORGANIZATION, PERSON
from relspacy.pipeline.mentions.lexicon import GRAMMAR, Noun
from relspacy.pipeline.mentions.tokens import Tokens

Choice = tuple[Cluster | None, float]
# Takes the mention, its class, the candidates and their features.
Chooser = Callable[[Mention, str, list[Cluster], list[list[Feature]]], Choice]

_MOST_CANDIDATES = 6
_MOST_EXAMINED = 20
_PRONOUN_REACH = 4  # In sentences.
_PROMINENCE = {role: -rank for rank, role in enumerate(ROLES)}
_GENDERS = {"he": "male", "she": "female"}


@dataclass(frozen=True)
class Ranker:
    """Chooses the likeliest candidate under a softmax, if its probability is high enough."""

    model: Model
    threshold: float

    def choose(
        self, mention: Mention, anaphor: str, candidates: list[Cluster], rows: list[list[Feature]]
    ) -> Choice:
        weight = self.model.weights.get(anaphor, {}).get
        odds = [exp(sum(map(weight, row, repeat(0.0)))) for row in rows]
        best = max(odds[:-1])
        probability = best / sum(odds)
        if probability < self.threshold:
            return None, 1.0
        return candidates[odds.index(best)], probability


class Reader:
    """Keeps the entities that a reader of one document has in mind."""

    def __init__(self, tokens: Tokens, model: Model, choose: Chooser) -> None:
        self._tokens, self._model, self._choose = tokens, model, choose
        # Each is ordered by the last mention.
        self._people: dict[Cluster, None] = {}
        self._others: dict[Cluster, None] = {}
        self._by_noun: dict[str, Cluster] = {}
        self._by_anchor: dict[tuple[Cluster, str, bool], Cluster] = {}
        self._subject: Mention | None = None

    def read(self, mentions: list[Mention]) -> None:
        subjects = {m.sentence: m for m in mentions if m.role == SUBJECT and m.kind == NAME}
        for mention in mentions:
            if mention.cluster:
                pass
            elif mention.partner and mention.partner.cluster:
                mention.cluster = mention.partner.cluster
            elif mention.noun:
                self._resolve_nominal(mention, mention.noun)
            elif mention.pronoun and mention.pronoun.person not in ("I", "we"):
                self._resolve_pronoun(
                    mention, mention.pronoun.person, subjects.get(mention.sentence)
                )
            if mention.role in SUBJECTS:
                self._subject = mention
            if mention.cluster:
                self._notice(mention, mention.cluster)

    def _notice(self, mention: Mention, cluster: Cluster) -> None:
        last = cluster.last
        if (
            not last
            or last.sentence != mention.sentence
            or _PROMINENCE[mention.role] > _PROMINENCE[cluster.role]
        ):
            cluster.role = mention.role
        cluster.last = mention
        cluster.count += 1
        if mention.speaks:
            cluster.spoke_in = mention.sentence
        if mention.pronoun:
            cluster.pronoun = mention.pronoun.person
        elif mention.noun:
            cluster.describe(mention.noun)
            if key := _anchor_key(mention, mention.noun):
                self._by_anchor[key] = cluster
        for noun in cluster.nouns if len(cluster.nouns) < _MOST_CANDIDATES else ():
            self._by_noun[noun] = cluster
        recent = self._people if cluster.type == PERSON else self._others
        recent.pop(cluster, None)
        recent[cluster] = None

    def _resolve_pronoun(self, mention: Mention, person: str, subject: Mention | None) -> None:
        gender = _GENDERS.get(person)
        recent = list(
            islice(reversed(self._others if person == "it" else self._people), _MOST_EXAMINED)
        )
        if person == "they":
            recent += islice(reversed(self._others), _MOST_EXAMINED)
            recent.sort(key=lambda cluster: -cluster.last.start if cluster.last else 0)
        earliest = mention.sentence - (_PRONOUN_REACH * 3 if gender else _PRONOUN_REACH // 2)
        recent = [c for c in recent if c.last and c.last.sentence >= earliest]
        # "After he left Orbix, Aas moved": the subject is yet to come.
        if (
            subject
            and subject.start > mention.start
            and subject.cluster
            and not subject.cluster.last
        ):
            recent.insert(0, subject.cluster)
        if gender:
            fitting = [
                c
                for c in recent
                if c.type == PERSON and not c.plural and c.gender in (None, gender)
            ]
        elif person == "it":
            fitting = [c for c in recent if c.type != PERSON and not c.plural]
        else:
            fitting = [c for c in recent if c.plural or c.type == ORGANIZATION]
        self._rank(mention, "he" if gender else person, fitting)

    def _resolve_nominal(self, mention: Mention, noun: Noun) -> None:
        opening = self._tokens.lowers[mention.phrase]
        key = _anchor_key(mention, noun)
        if opening in GRAMMAR["indefinite"] or mention.partner:
            pass
        elif key and key in self._by_anchor:
            mention.cluster, mention.score = self._by_anchor[key], 0.85
        elif opening in GRAMMAR["definite"]:
            pool = self._people if noun.type == PERSON else self._others
            fitting = [
                c for c in islice(reversed(pool), _MOST_EXAMINED) if _may_mean(mention, noun, c)
            ]
            del fitting[_MOST_CANDIDATES - 1 :]
            described = self._by_noun.get(noun.singular)
            if described and described not in fitting and _may_mean(mention, noun, described):
                fitting.append(described)
            self._rank(mention, "person" if noun.type == PERSON else "thing", fitting)
        if not mention.cluster:
            mention.cluster = Cluster(mention.label, mention.type, plural=noun.plural)

    def _rank(self, mention: Mention, anaphor: str, fitting: list[Cluster]) -> None:
        if candidates := fitting[:_MOST_CANDIDATES]:
            rows = describe_choices(self._tokens, self._model, mention, candidates, self._subject)
            mention.cluster, mention.score = self._choose(mention, anaphor, candidates, rows)


def _anchor_key(mention: Mention, noun: Noun) -> tuple[Cluster, str, bool] | None:
    """The same for "Lyon's mayor" and "the mayor of Lyon"."""
    anchor = mention.owner or mention.complement
    return (anchor.cluster, noun.singular, noun.plural) if anchor and anchor.cluster else None


def _may_mean(mention: Mention, noun: Noun, cluster: Cluster) -> bool:
    if cluster.plural != noun.plural or not (
        can_be(noun.type, cluster.type) or cluster.label == mention.label
    ):
        return False
    if noun.gender and cluster.gender and noun.gender != cluster.gender:
        return False
    return all(not m or m.cluster is not cluster for m in (mention.owner, mention.complement))
