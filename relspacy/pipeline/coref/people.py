"""Which personal names are one person: "Ingrid Aas" and "Ms. Aas", but not "Odd Aas"."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from relspacy.pipeline.coref.model import Model
from relspacy.pipeline.coref.state import SUBJECTS, Cluster, Mention
from relspacy.pipeline.mentions.lexicon import NAME_WORDS, TITLES, spelling
from relspacy.pipeline.mentions.tokens import Tokens

_MOST_NAMESAKES = 8
_NICKNAMES = frozenset(
    pair
    for name, nicknames in (entry.split(":") for entry in NAME_WORDS["nicknames"])
    for nickname in nicknames.split(",")
    for pair in ((name, nickname), (nickname, name))
)


class Name(NamedTuple):
    words: tuple[str, ...]
    generation: str | None  # Jr., III


class Title(NamedTuple):
    word: str | None = None
    gender: str | None = None
    former: bool = False
    kin: bool = False


_NO_TITLE = Title()


@dataclass(slots=True, eq=False)
class _Person:
    cluster: Cluster
    last: Mention
    is_relative: bool  # First met as somebody's relative.
    names: set[Name] = field(default_factory=set)
    titles: set[Title] = field(default_factory=set)
    subject_in: int = -1  # The last sentence that had this person as a subject.


@lru_cache(maxsize=2048)
def parse_name(text: str) -> Name:
    words = spelling(text.replace(".", ". ")).split() or [text]
    generation = words.pop() if len(words) > 1 and words[-1] in NAME_WORDS["generation"] else None
    return Name(tuple(words), generation)


def read_title(tokens: Tokens, start: int) -> Title:
    i = start - 1 - (tokens.lowers[start - 1] in (".", ","))
    word, noun = tokens.lowers[i].rstrip("."), tokens.nouns[i]
    if noun and noun.group == "kin":
        return Title(kin=True)
    if word not in TITLES or tokens.lowers[start - 1] == ",":
        return _NO_TITLE
    return Title(word, TITLES[word], not {"former", "ex"}.isdisjoint(tokens.lowers[i - 3 : i]))


def _same_word(a: str, b: str) -> bool:
    return a == b or (a[0] == b[0] and 1 in (len(a), len(b))) or (a, b) in _NICKNAMES


def _abbreviates(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Whether a name of two or more words is another with some left out or shortened."""
    size = len(short)
    if size >= len(long):
        return size == len(long) and short[-1] == long[-1] and all(map(_same_word, short, long))
    if short in (long[:size], long[-size:]):
        return len(short[-1]) > 1
    if short[-1] != long[-1]:
        return False
    if size == 2:
        return _same_word(short[0], long[0]) or short[0] in long[1:-1]
    # "George W. Bush" is not "George H. W. Bush": only whole middle names may be left out.
    return short[0] == long[0] and set(short) < set(long) and min(map(len, long)) > 1


class People:
    """The people named so far in one document."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._by_word: dict[str, list[_Person]] = {}
        self._by_cluster: dict[Cluster, _Person] = {}

    def knows(self, word: str) -> bool:
        return word in self._by_word and any(p.cluster.has_full_name for p in self._by_word[word])

    def find(self, mention: Mention, name: Name, title: Title) -> tuple[Cluster | None, float]:
        """The person that a name most likely means, and how sure that is."""
        namesakes = self._by_word.get(name.words[-1], [])
        if len(name.words) > 1:
            namesakes = list(dict.fromkeys(namesakes + self._by_word.get(name.words[0], [])))
        if not namesakes:
            return None, 1.0
        fitting = [person for person in namesakes if self._fits(person, mention, name, title)]
        if len(fitting) > 1:
            if len(name.words) > 1 and (same := [p for p in fitting if name in p.names]):
                return same[-1].cluster, 1.0
            return _likeliest(fitting, name, title)
        if not fitting:
            return None, 1.0
        return fitting[0].cluster, 1.0 if name in fitting[0].names and name.words[1:] else 0.95

    def add(self, cluster: Cluster, mention: Mention, name: Name, title: Title) -> None:
        person = self._by_cluster.get(cluster)
        if person is None:
            person = self._by_cluster[cluster] = _Person(cluster, mention, title.kin)
        person.last = mention
        if mention.role in SUBJECTS:
            person.subject_in = mention.sentence
        if title.word:
            person.titles.add(title)
            cluster.gender = cluster.gender or title.gender
        if name not in person.names and len(person.names) < _MOST_NAMESAKES:
            person.names.add(name)
            if not cluster.has_full_name and (len(name.words) > 1 or not title.word):
                cluster.female_share = self._model.female_share(name.words)
                cluster.has_full_name = len(name.words) > 1
            for word in name.words:
                namesakes = self._by_word.setdefault(word, [])
                if person not in namesakes:
                    namesakes.append(person)
                    del namesakes[:-_MOST_NAMESAKES]

    def _fits(self, person: _Person, mention: Mention, name: Name, title: Title) -> bool:
        if title.word and not self._title_fits(person, mention, title):
            return False
        if name in person.names:
            return True
        if len(name.words) == 1 and not name.generation:
            # "Her brother, Odd" can only be a given name.
            return not title.kin or any(known.words[0] == name.words[0] for known in person.names)
        if person.last.sentence == mention.sentence:
            return False
        if not person.cluster.has_full_name:
            # A headline gave the surname first, or "his wife, Eva" the given name.
            word = name.words[0 if person.is_relative else -1]
            return (
                (person.is_relative or not title.kin)
                and Name((word,), None) in person.names
                and _gender_fits(
                    self._model.female_share(name.words), person.cluster.gender, person.titles
                )
            )
        full = [known for known in person.names if len(known.words) > 1]
        if name.generation and all(known.generation != name.generation for known in full):
            return False
        return all(
            _abbreviates(name.words, known.words) or _abbreviates(known.words, name.words)
            if name.words[1:]
            else name.words[0] in known.words
            for known in full
        )

    def _title_fits(self, person: _Person, mention: Mention, title: Title) -> bool:
        # A former president keeps the title, but the one in office is never "former".
        if (
            title._replace(former=not title.former) in person.titles
            and title not in person.titles
            and (title.former or person.last.sentence == mention.sentence)
        ):
            return False
        if not title.gender:
            return True
        if person.cluster.gender:
            return person.cluster.gender == title.gender
        share = person.cluster.female_share if person.cluster.has_full_name else None
        return share is None or _gender_fits(share, title.gender, {title})


def _gender_fits(female_share: float, gender: str | None, titles: set[Title]) -> bool:
    if gender is None:
        return True
    # "Mrs. Bush" is as often a man's wife as the woman just named.
    doubt = 0.3 if any(title.word in ("mrs", "lady") for title in titles) else 0.03
    return (female_share if gender == "female" else 1 - female_share) > doubt


def _likeliest(people: list[_Person], name: Name, title: Title) -> tuple[Cluster | None, float]:
    """Among namesakes. With nothing to choose by, the name stays apart from all of them."""
    tests = (
        lambda person: title.word and title in person.titles,
        lambda person: title.gender and person.cluster.gender == title.gender,
        lambda person: person.cluster.has_full_name,
        lambda person: any(known.words[-1] == name.words[-1] for known in person.names),
        lambda person: not person.is_relative,
        lambda person: person.subject_in == max(other.subject_in for other in people),
    )
    unsure = [person for person in people if person.names == {name}]
    for doubt, test in enumerate(tests):
        people = [person for person in people if test(person)] or people
        if len(people) == 1:
            return people[0].cluster, 0.95 - 0.06 * doubt
    return (unsure[0].cluster, 0.6) if unsure else (None, 1.0)
