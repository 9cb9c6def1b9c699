"""GUM's CoNLL-U files as Records: text, tokens, sentences, and entities with co-reference.

The text is the `# text` lines, joined by a space, or by a blank line at `# newpar`. Entities
keep GUM's types (person, organization, place, ...) and its mentions, which are whole phrases.
`meta` holds the `split` and, for each token, its Penn `tags`, `heads` (a token's index in the
document; its own for a root) and `deps`.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from relspacy.annotation.records import NAME, NOMINAL, PRONOUN, EntityRecord, MentionRecord
from relspacy.formats.record import Record

SPLITS = ("train", "dev", "test")
# "(3-person-..." opens a mention of entity 3 and "3)" closes one. One token may do both.
_BRACKET = re.compile(r"\((?P<id>\d+)-(?P<type>[a-z]+)[^()]*(?P<shut>\))?|(?P<closed>\d+)\)")
_KINDS = {"NNP": NAME, "NNPS": NAME, "PRP": PRONOUN, "PRP$": PRONOUN}


@dataclass(frozen=True)
class _Token:
    start: int
    end: int
    tag: str
    head: int
    dep: str
    brackets: str


def read_gum(corpora: Path, splits: Collection[str] = SPLITS) -> Iterator[Record]:
    """The documents of these splits, from the folder that holds `gum/`."""
    listing = (corpora / "gum" / "splits.md").read_text(encoding="utf-8")
    sections = [section.split() for section in listing.split("\n## ")[1:]]
    split_of = {name: split for split, *names in sections for name in names}
    for path in sorted((corpora / "gum" / "dep").glob("*.conllu")):
        if split_of[path.stem] in splits:
            yield _read_document(path, split_of[path.stem])


def _read_document(path: Path, split: str) -> Record:
    text, sentences = "", []
    tokens: list[_Token] = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        if text:
            text += "\n\n" if "# newpar" in lines else " "
        start = len(text)
        text += next(x.removeprefix("# text = ") for x in lines if x.startswith("# text = "))
        sentences.append((start, len(text)))
        first = len(tokens)
        for row in (line.split("\t") for line in lines):
            if row[0].isdigit():
                start = text.index(row[1], start)
                head = first + (int(row[6]) or int(row[0])) - 1
                brackets = "".join(re.findall(r"(?:^|\|)Entity=([^|]+)", row[9]))
                tokens.append(_Token(start, start + len(row[1]), row[4], head, row[7], brackets))
                start += len(row[1])
    meta = {
        "split": split,
        "tags": [token.tag for token in tokens],
        "heads": [token.head for token in tokens],
        "deps": [token.dep for token in tokens],
    }
    offsets = [(token.start, token.end) for token in tokens]
    return Record(text, path.stem, _entities(tokens), None, offsets, sentences, meta=meta)


def _entities(tokens: list[_Token]) -> list[EntityRecord]:
    types: dict[str, str] = {}
    opened: dict[str, list[int]] = {}
    mentions: dict[str, list[MentionRecord]] = {}
    for last, token in enumerate(tokens):
        for bracket in _BRACKET.finditer(token.brackets):
            entity = bracket["id"] or bracket["closed"]
            if bracket["id"]:
                types.setdefault(entity, bracket["type"])
                opened.setdefault(entity, []).append(last)
            if bracket["shut"] or bracket["closed"]:
                first = opened[entity].pop()
                head = tokens[head_of([t.head for t in tokens[first : last + 1]], first)]
                mention = MentionRecord(
                    tokens[first].start, token.end, _KINDS.get(head.tag, NOMINAL)
                )
                mentions.setdefault(entity, []).append(mention)
    return [EntityRecord(key, label, tuple(sorted(mentions[key]))) for key, label in types.items()]


def head_of(heads: list[int], first: int) -> int:
    """The index of a phrase's head, given the heads of its tokens and the first one's index."""
    inside = range(first, first + len(heads))
    return next(i for i, head in zip(inside, heads, strict=True) if head == i or head not in inside)
