"""Brings every source of names to the five types and the spans of corpus/README.md."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
import srsly

from relspacy.annotation.records import NAME
from relspacy.formats import read_records
from relspacy.training.ner_tagging import Name, Passage, passage_of

CORPUS = Path(__file__).parent.parent / "corpus"
PERSON, ORGANIZATION, GPE = ("PERSON",), ("ORGANIZATION",), ("GPE",)
LOCATION, FACILITY, UNKNOWN = ("LOCATION",), ("FACILITY",), ()
GROUP, PLACE, OTHER = ("NORP",), GPE + LOCATION + FACILITY, ("other",)
TEACHER_TYPES = {
    "PERSON": PERSON,
    "ORG": ORGANIZATION,
    "GPE": GPE,
    "LOC": LOCATION,
    "FAC": FACILITY,
    "NORP": GROUP,
}
DOCRED_TYPES = {"PER": PERSON, "ORG": ORGANIZATION, "LOC": PLACE}


def listed(words: str) -> list[str]:
    return words.split()


PLACE_HEADS = {
    GPE: listed("""borough canton city county district duchy empire governorate kingdom
        municipality oblast parish prefecture principality province republic state town township
        village voivodeship"""),
    LOCATION: listed("""basin bay cape coast creek desert falls forest glacier gulf hemisphere
        lagoon lake lakes mount mountain mountains ocean pass peak peninsula plain plains plateau
        range reserve reservoir ridge river sea sound strait valley wilderness"""),
    FACILITY: listed("""abbey airport arena avenue base boulevard bridge building canal castle
        cathedral cemetery center centre chapel church dam drive expressway gallery hall highway
        hospital hotel house library light lighthouse line mall monastery mosque motorway museum
        palace plant plaza prison railroad railway road route square stadium station street temple
        theater theatre tower trail tunnel"""),
}
PARTIES = listed(
    "Republican Democrat Democratic Labour Labor Tory Torie Conservative Liberal Green"
)
REGIONS = listed("""African Asian European Arctic Balkan Caribbean Eurasian Mediterranean Nordic
    Scandinavian""")
TITLES = listed("""Sir Dame Lord Lady King Queen Prince Princess Emperor Empress Pope President
    Mr. Mrs. Ms. Dr. Mr Mrs Ms Dr Miss Rev. General Captain Colonel Senator Professor Sultan
    Bishop Father Sheikh Judge""")
TRAILING = listed("'s ’s ' ’ , - \" ” (")

tokenizer = spacy.blank("en").tokenizer
tokenizer.max_cache_size = 1_000_000


def text_of(passage: Passage, name: Name) -> str:
    return " ".join(passage.words[name.start : name.end])


def read_corpus(folder: Path) -> Iterator[Passage]:
    for record in read_records(folder):
        entities = record.entities or ()
        spans = [(*m[:2], (e.label,)) for e in entities for m in e.mentions if m.kind == NAME]
        yield passage_of(tokenizer(record.text), spans)


def read_teacher(path: Path) -> Iterator[tuple[str, Passage]]:
    for row in srsly.read_jsonl(path):
        spans = [
            (*at, TEACHER_TYPES[label]) for *at, label in row["names"] if label in TEACHER_TYPES
        ]
        yield row["source"], _trimmed(passage_of(tokenizer(row["text"]), spans))


def read_docred(path: Path) -> Iterator[Passage]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        documents = json.load(file)
    for document in documents:
        text, offsets = "", []
        for sentence in document["sents"]:
            offsets.append([])
            for token in sentence:
                offsets[-1].append((len(text), len(text) + len(token)))
                text += f"{token} "
        spans = []
        for mention in (mention for entity in document["vertexSet"] for mention in entity):
            if tokens := offsets[mention["sent_id"]][slice(*mention["pos"])]:
                spans.append(
                    (tokens[0][0], tokens[-1][1], DOCRED_TYPES.get(mention["type"], OTHER))
                )
        yield _trimmed(passage_of(tokenizer(text), spans))


def _trimmed(passage: Passage) -> Passage:
    words, names = passage.words, []
    for start, end, types in passage.names:
        while end - start > 1 and words[end - 1] in TRAILING:
            end -= 1
        while end - start > 1 and (
            (words[start] in ("the", "The", '"', "“") and words[start + 1] != "Hague")
            or (types == PERSON and words[start] in TITLES and words[start + 1].istitle())
        ):
            start += 1
        names.append(Name(start, end, types))
    return Passage(words, names)


class Typing:
    """Settles what each source leaves open, by what the other calls the same name."""

    def __init__(self, taught: Iterable[Passage], docred: Iterable[Passage]) -> None:
        self._taught, self._docred = _votes(taught), _votes(docred)
        self.groups = {name for name, votes in self._taught.items() if _best(votes) == GROUP}

    def of_taught(self, passage: Passage) -> Passage:
        names = [
            name._replace(types=self._group(text_of(passage, name)))
            if name.types == GROUP
            else name
            for name in passage.names
        ]
        parts = (part for name in names for part in self._without_owner(passage, name))
        return Passage(passage.words, [name for name in parts if name.types != OTHER])

    def _without_owner(self, passage: Passage, name: Name) -> list[Name]:
        """The teacher often takes "Peru's Health Ministry" for one name, and it is two."""
        for i in range(name.start + 1, name.end - 1):
            if passage.words[i] in ("'s", "’s") and passage.words[i + 1][0].isupper():
                owner = name._replace(end=i)
                votes = self._taught[text_of(passage, owner)]
                if votes.total() > 1 and _best(votes) in (GPE, ORGANIZATION):
                    return [owner._replace(types=_best(votes)), name._replace(start=i + 1)]
        return [name]

    def of_docred(self, passage: Passage) -> Passage:
        """DocRED misses some repeats and nationality words, so nothing is taught about those."""
        names, free = [], set(range(len(passage.words)))
        for name in passage.names:
            text, types = text_of(passage, name), name.types
            free -= set(range(name.start, name.end))
            if text in self.groups and types in (PLACE, ORGANIZATION):
                types = self._group(text)
            elif types == PLACE:
                types = self._place(text)
            if types != OTHER:
                names.append(name._replace(types=types))
        named = {word for name in names for word in passage.words[name.start : name.end]}
        for i in free:
            word = passage.words[i]
            if word[0].isupper() and (word in named or word in self.groups):
                names.append(Name(i, i + 1, UNKNOWN))
        return Passage(passage.words, sorted(names))

    def _group(self, text: str) -> tuple[str, ...]:
        """The teacher has one type for nationalities, parties and faiths."""
        singular = text.removesuffix("s")
        if singular in PARTIES:
            return ORGANIZATION
        if singular.split(" ")[-1] in REGIONS and not singular.startswith("South African"):
            return LOCATION
        votes = self._docred[text] + self._docred[singular]
        if not votes:
            return GPE if text.istitle() and singular.endswith(("an", "ese", "i")) else UNKNOWN
        return GPE if votes[PLACE] > votes[ORGANIZATION] else OTHER

    def _place(self, text: str) -> tuple[str, ...]:
        votes = Counter({kind: n for kind, n in self._taught[text].items() if kind in PLACE_HEADS})
        if votes:
            return _best(votes)
        words = text.lower().split(" of ")[0].split()
        for kind, heads in PLACE_HEADS.items():
            if words[-1] in heads:
                return kind
        if words[0] in PLACE_HEADS[LOCATION]:
            return LOCATION
        return GPE + LOCATION if len(words) == 1 else PLACE


def _votes(passages: Iterable[Passage]) -> dict[str, Counter[tuple[str, ...]]]:
    votes: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for passage in passages:
        for name in passage.names:
            votes[text_of(passage, name)][name.types] += 1
    return votes


def _best(votes: Counter[tuple[str, ...]]) -> tuple[str, ...]:
    return max(votes, key=votes.__getitem__)


def read_sources(corpora: Path, teacher: Path) -> tuple[dict[str, list[Passage]], set[str]]:
    """Each source's passages, and the words for nationalities and other groups."""
    taught = list(read_teacher(teacher))
    docred = list(read_docred(corpora / "docred" / "train_annotated.json.gz"))
    docred += read_docred(corpora / "redocred" / "dev_revised.json")
    typing = Typing((passage for _, passage in taught), docred)
    sources = {"docred": list(map(typing.of_docred, docred))}
    for source, passage in taught:
        sources.setdefault(source, []).append(typing.of_taught(passage))
    for folder in ("articles", "constructions"):
        sources[folder] = list(read_corpus(CORPUS / folder))
    return sources, typing.groups
