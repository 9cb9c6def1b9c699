"""Groups names by their spelling: repeats, short forms, acronyms and nationalities."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from relspacy.pipeline.coref.model import Model
from relspacy.pipeline.coref.people import People, parse_name, read_title
from relspacy.pipeline.coref.state import OBLIQUE, Cluster, Mention
from relspacy.pipeline.mentions.labels import FACILITY, GPE, LOCATION, ORGANIZATION, PERSON, type_of
from relspacy.pipeline.mentions.lexicon import (
    GRAMMAR,
    NAME_WORDS,
    NATIONALITIES,
    NOUNS,
    PLACES,
    Noun,
    Place,
    spelling,
)
from relspacy.pipeline.mentions.tokens import Tokens

_MOST_WORDS = 8  # In a name that has short forms.
_DISPENSABLE = NAME_WORDS["legal form"] | NAME_WORDS["group word"] | {"&", "and"}


class _Spelling(NamedTuple):
    key: str  # Equal for names that are surely the same.
    place: Place | None = None
    short_forms: tuple[str, ...] = ()
    acronyms: tuple[str, ...] = ()
    nouns: tuple[Noun, ...] = ()
    is_acronym: bool = False


@lru_cache(maxsize=8192)
def _analyse(text: str) -> _Spelling:
    whole = spelling(text)
    if place := PLACES.get(whole) or NATIONALITIES.get(whole):
        return _Spelling(spelling(place.name), place)
    words = whole.split() or [text]
    nouns = [noun for word in words if (noun := NOUNS.get(word)) and noun.type != PERSON]
    if not NAME_WORDS["company word"].isdisjoint(words[1:]):
        nouns.append(NOUNS["company"])
    major = [word for word in words if word not in NAME_WORDS["minor"]]
    while len(words) > 1 and words[-1] in _DISPENSABLE:
        words.pop()
    if len(words) > 2 and words[0] in ("ministry", "department") and words[1] == "of":
        words = [*words[2:], words[0]]
    forms = (words, major, [word for word in major if word not in _DISPENSABLE])
    key = " ".join(words)
    if key in PLACES:  # "Texas Co." is not Texas.
        key = whole
    cuts = range(1, len(words)) if len(words) <= _MOST_WORDS else ()
    return _Spelling(
        key,
        None,
        tuple(" ".join(part) for cut in cuts for part in (words[:cut], words[cut:])),
        tuple({"".join(word[0] for word in form): 0 for form in forms if len(form) > 1}),
        tuple(nouns),
        len(words) == 1 and text.split()[0].isupper(),
    )


def group_names(tokens: Tokens, names: list[Mention], model: Model) -> None:
    """Give each name a cluster, unless another component already has."""
    spellings = [
        _analyse(name.text) if name.type else _Spelling(f"{name.label} {name.text.casefold()}")
        for name in names
    ]
    _agree_on_labels(names, spellings)
    index = _Index(tokens, model)
    previous = None
    for name, spelled in zip(names, spellings, strict=True):
        index.add(name, spelled, previous)
        previous = name


def _agree_on_labels(names: list[Mention], spellings: list[_Spelling]) -> None:
    """A recogniser's labels for one spelling vary more than its meaning does."""
    votes: dict[str, list[Mention]] = {}
    for name, spelled in zip(names, spellings, strict=True):
        if not (spelled.place and name.type == PERSON):
            votes.setdefault(spelled.key, []).append(name)
    for alike in votes.values():
        if len(alike) > 1 and len({name.label for name in alike}) > 1:
            label = Counter(name.label for name in alike).most_common(1)[0][0]
            for name in alike:
                name.label, name.type = label, type_of(label)


class _Index:
    def __init__(self, tokens: Tokens, model: Model) -> None:
        self._tokens = tokens
        self._people = People(model)
        self._by_key: dict[str, Cluster] = {}
        self._by_short_form: dict[str, Cluster | None] = {}  # None: several share it.
        self._by_acronym: dict[str, Cluster] = {}
        self._acronyms: dict[str, Cluster] = {}

    def add(self, name: Mention, spelled: _Spelling, previous: Mention | None) -> None:
        if not name.cluster and previous and self._is_alias(previous, name):
            name.cluster, name.score = previous.cluster, 0.95
        is_person = name.type == PERSON
        if is_person and not name.cluster and not self._people.knows(spelled.key):
            if not read_title(self._tokens, name.start).word and not spelled.place:
                name.cluster, name.score = self._find_mislabelled(name, spelled)
                is_person = not name.cluster
        elif not is_person and not name.cluster and name.type:
            is_person = self._is_surname(name, spelled)
        if is_person:
            self._add_person(name)
        else:
            self._add_other(name, spelled)
        assert name.cluster
        name.cluster.names.append(name)

    def _add_person(self, name: Mention) -> None:
        parsed, title = parse_name(name.text), read_title(self._tokens, name.start)
        if not name.cluster:
            name.cluster, name.score = self._people.find(name, parsed, title)
        name.cluster = name.cluster or Cluster(name.label, name.type)
        self._people.add(name.cluster, name, parsed, title)

    def _add_other(self, name: Mention, spelled: _Spelling) -> None:
        known = self._by_key.get(spelled.key)
        if not name.cluster:
            name.cluster, name.score = (known, 1.0) if known else self._find_variant(name, spelled)
        cluster = name.cluster = name.cluster or Cluster(name.label, name.type, place=spelled.place)
        if known:
            return
        self._by_key[spelled.key] = cluster
        if spelled.place:
            cluster.groups += (spelled.place.group,)
        for noun in spelled.nouns:
            cluster.describe(noun)
        for form in spelled.short_forms if cluster.type != GPE else ():
            shared = self._by_short_form.setdefault(form, cluster) is not cluster
            if shared and form not in NOUNS:
                self._by_short_form[form] = None
            elif shared:
                self._by_short_form[form] = cluster
        self._by_acronym |= dict.fromkeys(spelled.acronyms, cluster)
        if spelled.is_acronym and not cluster.names:
            self._acronyms[spelled.key] = cluster

    def _find_variant(self, name: Mention, spelled: _Spelling) -> tuple[Cluster | None, float]:
        if spelled.place or name.type is None:
            return None, 1.0
        cluster = self._by_acronym.get(spelled.key) if spelled.is_acronym else None
        if cluster and not self._are_related(cluster, name):
            return cluster, 0.9
        for acronym in spelled.acronyms:
            if (cluster := self._acronyms.get(acronym)) and not self._are_related(cluster, name):
                del self._acronyms[acronym]
                return cluster, 0.85
        cluster = self._by_short_form.get(spelled.key)
        if cluster and self._is_short_for(cluster, name):
            return cluster, 0.85
        return None, 1.0

    def _find_mislabelled(self, name: Mention, spelled: _Spelling) -> tuple[Cluster | None, float]:
        """An organization's short form that the recogniser took for a person."""
        cluster = self._by_key.get(spelled.key) or self._by_short_form.get(spelled.key)
        if not cluster or cluster.type != ORGANIZATION or self._are_related(cluster, name):
            return None, 1.0
        lowers = self._tokens.lowers
        return (
            (cluster, 0.7) if lowers[cluster.names[0].start] == lowers[name.start] else (None, 1.0)
        )

    def _is_short_for(self, cluster: Cluster, name: Mention) -> bool:
        if self._are_related(cluster, name):
            return False
        if name.type == GPE:  # "Leeds" is seldom short for "Leeds United".
            return False
        return name.type == cluster.type or {name.type, cluster.type} == {LOCATION, FACILITY}

    def _is_surname(self, name: Mention, spelled: _Spelling) -> bool:
        """A known person's surname that the recogniser took for something else."""
        if spelled.place or not self._people.knows(spelled.key) or spelled.key in self._by_key:
            return False
        if self._by_short_form.get(spelled.key) or name.end - name.start > 1:
            return False
        if name.role == OBLIQUE and self._tokens.lowers[name.start - 1] in GRAMMAR["locative"]:
            return False
        parsed, title = parse_name(spelled.key), read_title(self._tokens, name.start)
        cluster, _ = self._people.find(name, parsed, title)
        return cluster is not None and not self._are_related(cluster, name)

    def _are_related(self, cluster: Cluster, name: Mention) -> bool:
        """Two spellings in one sentence are two entities: "Sony Music is a unit of Sony"."""
        return bool(cluster.names) and cluster.names[-1].sentence == name.sentence

    def _is_alias(self, previous: Mention, name: Mention) -> bool:
        """An abbreviation in brackets: "Bank for Savings (BfS)"."""
        lowers = self._tokens.lowers
        opening = name.phrase - 1 - (lowers[name.phrase - 1] in ('"', "“"))
        if lowers[opening] != "(" or opening != previous.end or previous.type == PERSON:
            return False
        short, long = sorted((name.text, previous.text), key=len)
        alike = name.label == previous.label or (name.type and previous.type)
        if not alike or " " in short or sum(map(str.isupper, short)) < 2:
            return False
        letters = iter(long.casefold())
        in_order = all(letter in letters for letter in short.casefold() if letter.isalnum())
        return in_order or (previous.type == ORGANIZATION and spelling(short) not in PLACES)
