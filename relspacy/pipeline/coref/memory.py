"""The entities that a reader has in mind, and which of them an anaphor could mean."""

from collections.abc import Iterator
from itertools import islice

from relspacy.pipeline.coref.apposition import can_be
from relspacy.pipeline.coref.state import GENDERS, ROLES, Cluster, Mention
from relspacy.pipeline.mentions.labels import ORGANIZATION, PERSON
from relspacy.pipeline.mentions.lexicon import Noun

_MOST_CANDIDATES = 5
_MOST_EXAMINED = 16
_SURE = 0.9  # A pronoun with this score settles a person's gender.
_LEAST_AGREEMENT = 0.015
_REACH = {"he": 12, "she": 12, "it": 2, "they": 2}  # In sentences.
_RANKS = {role: rank for rank, role in enumerate(ROLES)}


class Memory:
    def __init__(self) -> None:
        self.lead: Cluster | None = None  # The person mentioned most.
        # Both are ordered by last mention.
        self._people: dict[Cluster, Mention] = {}
        self._others: dict[Cluster, Mention] = {}
        self._by_noun: dict[str, Cluster] = {}
        self._by_anchor: dict[tuple[Cluster, Noun], Cluster] = {}

    def notice(self, mention: Mention) -> None:
        cluster = mention.cluster
        if cluster is None:
            return
        last = cluster.last
        if (
            not last
            or last.sentence != mention.sentence
            or _RANKS[mention.role] < _RANKS[cluster.role]
        ):
            cluster.role = mention.role
        cluster.last = mention
        cluster.count += 1
        if mention.speaks:
            cluster.spoke_in = mention.sentence
        if mention.pronoun:
            cluster.pronoun = mention.pronoun.person
            if mention.score > _SURE and not cluster.gender:
                cluster.gender = GENDERS.get(cluster.pronoun)
        elif mention.noun:
            cluster.describe(mention.noun)
            self._by_noun[mention.noun.singular] = cluster
            if (anchor := mention.owner or mention.complement) and anchor.cluster:
                self._by_anchor[anchor.cluster, mention.noun] = cluster
        else:
            for noun in cluster.nouns:
                self._by_noun[noun] = cluster
        recent = self._people if cluster.type == PERSON else self._others
        recent.pop(cluster, None)
        recent[cluster] = mention
        if recent is self._people and (not self.lead or cluster.count > self.lead.count):
            self.lead = cluster

    def since(self, sentence: int, *, people: bool) -> Iterator[Cluster]:
        """The people, or the rest, mentioned in that sentence or after it, the latest first."""
        recent = self._people if people else self._others
        for cluster, last in islice(reversed(recent.items()), _MOST_EXAMINED):
            if last.sentence < sentence:
                break
            yield cluster

    def forget(self, cluster: Cluster) -> None:
        self._people.pop(cluster, None)
        self._others.pop(cluster, None)

    def anchored_alike(self, nominal: Mention, noun: Noun) -> Cluster | None:
        """The entity that was "Lyon's mayor", for "the mayor of Lyon"."""
        anchor = nominal.owner or nominal.complement
        return self._by_anchor.get((anchor.cluster, noun)) if anchor and anchor.cluster else None

    def for_pronoun(self, mention: Mention, person: str, coming: Cluster | None) -> list[Cluster]:
        earliest = mention.sentence - _REACH[person]
        recent = list(self.since(earliest, people=person != "it"))
        if person == "they":
            recent += self.since(earliest, people=False)
            recent.sort(key=lambda cluster: -cluster.last.start if cluster.last else 0)
        if coming and coming not in recent:
            recent.insert(0, coming)
        # Nobody is her own brother.
        owned = (mention.owned.partner or mention.owned).cluster if mention.owned else None
        subject = mention.subject.cluster if mention.subject and mention.is_not_subject else None
        if gender := GENDERS.get(person):
            fitting = [
                c
                for c in recent
                if c.type == PERSON and not c.plural and c.agreement(gender) > _LEAST_AGREEMENT
            ]
        elif person == "it":
            fitting = [c for c in recent if c.type != PERSON and not c.plural]
        else:
            fitting = [c for c in recent if c.plural or c.type == ORGANIZATION]
        if owned or subject:
            fitting = [c for c in fitting if c is not owned and c is not subject]
        if self.lead in fitting[_MOST_CANDIDATES:]:
            return [*fitting[:_MOST_CANDIDATES], self.lead]
        return fitting[:_MOST_CANDIDATES]

    def for_nominal(self, nominal: Mention, noun: Noun) -> list[Cluster]:
        anchors = [m.cluster for m in (nominal.owner, nominal.complement) if m]
        if nominal.owner and nominal.owner.type == ORGANIZATION and noun.type != PERSON:
            return []  # "The Orbix plant" is no plant that was named before.
        recent = self.since(0, people=noun.type == PERSON)
        fitting = (c for c in recent if _may_mean(nominal, noun, c) and c not in anchors)
        candidates = list(islice(fitting, _MOST_CANDIDATES))
        described = self._by_noun.get(noun.singular)
        if (
            described
            and described not in candidates + anchors
            and _may_mean(nominal, noun, described)
        ):
            candidates.append(described)
        return candidates


def _may_mean(nominal: Mention, noun: Noun, cluster: Cluster) -> bool:
    return (
        cluster.plural == noun.plural
        and (cluster.label == nominal.label or can_be(noun.type, cluster.type))
        and (not noun.gender or cluster.agreement(noun.gender) > _LEAST_AGREEMENT)
    )
