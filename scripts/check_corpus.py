"""Checks `.rel` files against the annotation guide in corpus/README.md, and counts them.

Usage: python scripts/check_corpus.py [FILE...]
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from spacy.lang.en import English

from relspacy.annotation.records import NAME
from relspacy.errors import RelspacyError
from relspacy.formats.markup import parse_markup
from relspacy.formats.record import Record

CORPUS = Path(__file__).parent.parent / "corpus"
SPLITTER = English()
SPLITTER.add_pipe("relspacy_sentencizer")
ARTICLE_WORDS = range(250, 451)
PERSON, ORGANIZATION, PLACE = {"PERSON"}, {"ORGANIZATION"}, {"GPE", "LOCATION", "FACILITY"}
ROLES = ("leader", "employee", "founder", "owner", "member", "student")
TIES = ("spouse", "parent-child", "sibling", "relative", "associate")
ARGUMENTS = {
    "at/located": (PERSON | ORGANIZATION, PLACE),
    "at/based": (ORGANIZATION, PLACE),
    "at/residence": (PERSON, PLACE),
    "at/birthplace": (PERSON, PLACE),
    "~near": (PLACE, PLACE),
    "part/within": (PLACE, PLACE),
    "part/subsidiary": (ORGANIZATION, ORGANIZATION),
    "role/citizen": (PERSON, PLACE),
    **{f"role/{role}": (PERSON, ORGANIZATION | PLACE) for role in ROLES},
    **{f"~social/{tie}": (PERSON, PERSON) for tie in TIES},
}


def same_sentence_pairs(record: Record) -> set[frozenset[str]]:
    ends = [sentence.end_char for sentence in SPLITTER(record.text).sents]
    sentences: dict[int, set[str]] = {}
    for entity in record.entities or ():
        for mention in entity.mentions:
            sentences.setdefault(sum(end <= mention.start for end in ends), set()).add(entity.id)
    return {frozenset(pair) for ids in sentences.values() for pair in combinations(ids, 2)}


def mention_problems(record: Record) -> Iterator[str]:
    unmarked, names = list(record.text), set()
    for entity in record.entities or ():
        if entity.label not in PERSON | ORGANIZATION | PLACE:
            yield f"{entity.id} has the unknown type {entity.label}"
        for start, end, kind, _ in entity.mentions:
            text = record.text[start:end]
            if not text or text != text.strip() or "\0" in unmarked[start:end]:
                yield f"the mention {text!r} is empty, padded, or holds another"
            unmarked[start:end] = "\0" * len(text)
            if kind == NAME:
                names.add(text)
    for name in sorted(names):
        # Before a capital, a name starts that of a product, an event or a law.
        if re.search(rf"(?<![A-Za-z])(?<![A-Z] ){re.escape(name)}\b(?! [A-Z])", "".join(unmarked)):
            yield f"{name!r} is marked in one place and not in another"


def relation_problems(record: Record, pairs: set[frozenset[str]]) -> Iterator[str]:
    types = {entity.id: entity.label for entity in record.entities or ()}
    seen = set()
    for r in record.relations or ():
        label = "~" * r.symmetric + r.label + (f"/{r.subtype}" if r.subtype else "")
        line, pair = f"'{r.head} {label} {r.tail}'", frozenset((r.head, r.tail))
        if label not in ARGUMENTS:
            yield f"{line} has an unknown label"
        elif types[r.head] not in ARGUMENTS[label][0] or types[r.tail] not in ARGUMENTS[label][1]:
            yield f"{line} cannot join {types[r.head]} to {types[r.tail]}"
        if pair not in pairs:
            yield f"{line} joins entities that share no sentence"
        if (pair, label) in seen:
            yield f"{line} is listed twice"
        seen.add((pair, label))


def check(paths: list[Path]) -> tuple[list[str], Counter[str]]:
    """Every breach of the guide, and the counts of documents, pairs and labels."""
    problems: list[str] = []
    counts: Counter[str] = Counter()
    for path in paths:
        try:
            records = list(parse_markup(path.read_text(encoding="utf-8")))
        except RelspacyError as error:
            problems.append(f"{path}: {error}")
            continue
        for record in records:
            pairs, words = same_sentence_pairs(record), len(record.text.split())
            found = [*mention_problems(record), *relation_problems(record, pairs)]
            if path.parent.name == "articles" and words not in ARTICLE_WORDS:
                found.append(f"has {words} words")
            problems += [f"{path}: {record.id}: {problem}" for problem in found]
            related = {frozenset((r.head, r.tail)) for r in record.relations or ()}
            counts.update(documents=1, words=words, pairs=len(pairs), related=len(related))
            counts.update(relation.label for relation in record.relations or ())
    return problems, counts


if __name__ == "__main__":
    problems, counts = check([*map(Path, sys.argv[1:])] or sorted(CORPUS.rglob("*.rel")))
    print(*problems, ", ".join(f"{count} {name}" for name, count in counts.items()), sep="\n")
    sys.exit(bool(problems))
