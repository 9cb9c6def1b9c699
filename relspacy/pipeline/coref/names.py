"""Groups names by their spelling: repeats, short forms, acronyms and nationalities."""

from bisect import bisect_left
from collections import Counter
from operator import attrgetter

from relspacy.pipeline.coref.model import Model
from relspacy.pipeline.coref.people import People, parse_name, read_title
from relspacy.pipeline.coref.state import Cluster, Mention
from relspacy.pipeline.coref.variants import (
    Spelling,
    acronyms,
    analyse,
    is_abbreviation,
    is_short_form,
)
from relspacy.pipeline.mentions.labels import FACILITY, GPE, LOCATION, ORGANIZATION, PERSON, type_of
from relspacy.pipeline.mentions.lexicon import GRAMMAR, NAME_WORDS, PLACES, spelling
from relspacy.pipeline.mentions.tokens import Tokens

_MOST_ALIKE = 8  # Names with one first or last word that are searched for a short form's long one.
_ALIAS, _ACRONYM, _SHORT_FORM, _MISLABELLED = 0.95, 0.9, 0.85, 0.7  # Scores.
_AGENCIES = ("AP", "AFP", "UPI")
_SENTENCE = attrgetter("sentence")
_ALIAS_ENDS = (
    ("known", "as"),
    ("to", "as"),
    ("simply", "as"),
    ("or", "simply"),
    ("also", "called"),
)


def group_names(tokens: Tokens, names: list[Mention], model: Model) -> None:
    """Give each name a cluster, unless another component already has."""
    spellings = [
        analyse(name.text) if name.type else Spelling(f"{name.label} {name.text.casefold()}")
        for name in names
    ]
    by_key: dict[str, list[Mention]] = {}
    for name, spelled in zip(names, spellings, strict=True):
        if not (spelled.place and name.type == PERSON):
            by_key.setdefault(spelled.key, []).append(name)
    for alike in by_key.values():
        if len(alike) > 1:
            _agree_on_label(alike)
    index = _Index(tokens, model, by_key, {s.key[:1] for s in spellings if s.is_acronym})
    previous = None
    for name, spelled in zip(names, spellings, strict=True):
        if (
            previous
            and not name.cluster
            and name.phrase - previous.end < 8
            and _is_alias(tokens, previous, name)
        ):
            name.cluster, name.score = previous.cluster, _ALIAS
        index.add(name, spelled).names.append(name)
        previous = name


def _agree_on_label(alike: list[Mention]) -> None:
    """A recogniser's labels for one spelling vary more than its meaning does."""
    labels = [name.label for name in alike]
    if labels.count(labels[0]) < len(labels):
        label = Counter(labels).most_common(1)[0][0]
        for name in alike:
            name.label, name.type = label, type_of(label)


def _is_alias(tokens: Tokens, previous: Mention, name: Mention) -> bool:
    """As in "Bank for Savings (BfS)" and "Ana Ruiz, also known as La Roja"."""
    lowers = tokens.lowers
    before = name.phrase - 1 - (lowers[name.phrase - 1] in ('"', "“"))
    if lowers[before - 1 : before + 1] in _ALIAS_ENDS:
        return name.label == previous.label and NAME_WORDS["alias"].issuperset(
            lowers[previous.end : before]
        )
    if lowers[previous.end : before + 1] not in (("(",), (",", "or")) or previous.type == PERSON:
        return False
    short, long = sorted((name.text, previous.text), key=len)
    alike = name.label == previous.label or (name.type and previous.type)
    if not alike or " " in short or sum(map(str.isupper, short)) < 2:
        return False
    if spelling(short) in PLACES:  # "Orbix (UK)"
        return analyse(short).key == analyse(long).key
    # Initials may be those of another language, but a dateline's are a news agency's.
    is_foreign = previous.type == ORGANIZATION and lowers[before] == "(" and short not in _AGENCIES
    return is_foreign or is_abbreviation(short, long)


class _Index:
    """The names read so far in one document."""

    def __init__(
        self, tokens: Tokens, model: Model, mentions: dict[str, list[Mention]], initials: set[str]
    ) -> None:
        self._tokens, self._mentions = tokens, mentions
        self._initials = initials  # Of the document's acronyms.
        self._people = People(model)
        self._by_key: dict[str, Cluster] = {}
        self._by_edge: dict[str, list[Spelling]] = {}  # By first and by last word.
        self._by_acronym: dict[str, Spelling] = {}
        self._meetings: dict[tuple[str, str], bool] = {}

    def add(self, name: Mention, spelled: Spelling) -> Cluster:
        if name.type == PERSON:
            return self._add_person(name, spelled)
        if known := self._by_key.get(spelled.key):
            name.cluster = name.cluster or known
            return name.cluster
        if not name.cluster and spelled.words:
            self._find_variant(name, spelled)
            if (
                not name.cluster
                and self._people.knows(spelled.key)
                and self._is_surname(name, spelled)
            ):
                return self._add_person(name, spelled)
        return self._add_other(name, spelled)

    def _add_person(self, name: Mention, spelled: Spelling) -> Cluster:
        parsed, title = parse_name(name.text), read_title(self._tokens, name.start)
        if not name.cluster:
            name.cluster, name.score = self._people.find(name, parsed, title)
        if not name.cluster and not title.word and len(spelled.words) == 1:
            # An organization's short form that the recogniser took for a person.
            longer = self._long_form(spelled)
            if (
                longer
                and longer.words[0] == spelled.key
                and self._by_key[longer.key].type == ORGANIZATION
            ):
                name.cluster, name.score = self._by_key[longer.key], _MISLABELLED
                return name.cluster
        name.cluster = name.cluster or Cluster(name.label, name.type)
        self._people.add(name.cluster, name, parsed, title)
        return name.cluster

    def _add_other(self, name: Mention, spelled: Spelling) -> Cluster:
        cluster = name.cluster = name.cluster or Cluster(name.label, name.type)
        self._by_key[spelled.key] = cluster
        if spelled.place:
            cluster.place = spelled.place
            cluster.groups += (spelled.place.group,)
        for noun in spelled.nouns:
            cluster.describe(noun)
        words = spelled.words
        if len(words) > 1 and cluster.type != GPE:
            for edge in (
                {words[0], words[-1], f"{words[0]}s"}
                if words[-1] == "party"
                else {words[0], words[-1]}
            ):
                self._by_edge.setdefault(edge, []).append(spelled)
        if words and " " in name.text and name.text[0].lower() in self._initials:
            self._by_acronym |= dict.fromkeys(acronyms(name.text), spelled)
        return cluster

    def _find_variant(self, name: Mention, spelled: Spelling) -> None:
        if spelled.is_acronym:
            long = self._by_acronym.get(spelled.key)
            if long and not self._meet(long.key, spelled.key):
                name.cluster, name.score = self._by_key[long.key], _ACRONYM
                return
        elif len(spelled.words) > 1 and name.text[0].lower() in self._initials:
            for acronym in sorted(acronyms(name.text)):
                known = self._by_key.get(acronym)
                if (
                    known
                    and all(m.text.isupper() for m in known.names[:_MOST_ALIKE])
                    and not known.place
                    and not self._meet(acronym, spelled.key)
                ):
                    name.cluster, name.score = known, _ACRONYM
                    return
        # "Leeds" is seldom short for "Leeds United".
        if name.type != GPE and (long := self._long_form(spelled)):
            known = self._by_key[long.key]
            if name.type == known.type or {name.type, known.type} == {LOCATION, FACILITY}:
                name.cluster, name.score = known, _SHORT_FORM

    def _long_form(self, short: Spelling) -> Spelling | None:
        """The one name that this is short for. "The Ministry" is the latest of several."""
        words = short.words
        if words[0] not in self._by_edge and words[-1] not in self._by_edge:
            return None
        alike = [
            *self._by_edge.get(words[0], ())[-_MOST_ALIKE:],
            *self._by_edge.get(words[-1], ())[-_MOST_ALIKE:],
        ]
        longer = [long for long in alike if is_short_form(words, long.words)]
        if not longer or self._meet(longer[-1].key, short.key):
            return None
        is_noun = len(words) == 1 and short.nouns
        return (
            longer[-1] if is_noun or len({self._by_key[long.key] for long in longer}) == 1 else None
        )

    def _meet(self, key: str, other: str) -> bool:
        """Two spellings in one sentence are two entities: "Sony Music is a unit of Sony"."""
        if (key, other) not in self._meetings:
            few, many = sorted((self._mentions.get(k, []) for k in (key, other)), key=len)
            after = (bisect_left(many, m.sentence, key=_SENTENCE) for m in few)
            self._meetings[key, other] = any(
                i < len(many) and many[i].sentence == m.sentence
                for i, m in zip(after, few, strict=True)
            )
        return self._meetings[key, other]

    def _is_surname(self, name: Mention, spelled: Spelling) -> bool:
        """A known person's surname that the recogniser took for something else."""
        tokens = self._tokens
        if spelled.key in self._by_edge or tokens.lowers[name.start - 1] in GRAMMAR["locative"]:
            return False
        if spelled.key != spelling(name.text):  # "Ford Inc."
            return False
        cluster, _ = self._people.find(name, parse_name(name.text), read_title(tokens, name.start))
        return cluster is not None and not self._meet(
            analyse(cluster.names[0].text).key, spelled.key
        )
