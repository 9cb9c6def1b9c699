"""Names: a recogniser's spans, trimmed, with the nationalities and repeats that it missed."""

from itertools import compress, count

from relspacy.pipeline.mentions.labels import GPE, ORGANIZATION, PERSON, type_of
from relspacy.pipeline.mentions.lexicon import GRAMMAR, NAME_WORDS, NATIONALITIES, TITLES
from relspacy.pipeline.mentions.tokens import (
    BOUNDARY,
    COMMA,
    HYPHEN,
    INFLECTED,
    NAMED,
    PLAIN,
    POSSESSIVE,
    QUOTE,
    Tokens,
)

Found = tuple[int, int, str]  # A range of tokens and its label.

_NATIONALITY_ENDS = frozenset(words.split()[-1] for words in NATIONALITIES)
_LOOSE_EDGES = frozenset({BOUNDARY, COMMA, HYPHEN})


def trim(tokens: Tokens, start: int, end: int, label: str) -> tuple[int, int]:
    """A name without its article, titles, possessive ending and stray punctuation."""
    lowers, tags = tokens.lowers, tokens.tags
    entity_type = type_of(label)
    if entity_type is None or end - start == 1:
        return start, end
    if tags[end - 1] == POSSESSIVE and lowers[end - 2] not in NAME_WORDS["possessive name"]:
        end -= 1
    while end - start > 1 and (
        tags[end - 1] in _LOOSE_EDGES
        or (tags[end - 1] == QUOTE and QUOTE not in tags[start : end - 1])
    ):
        end -= 1
    while end - start > 1 and (
        tags[start] in _LOOSE_EDGES
        or (lowers[start] == "the" and not _owns_article(tokens, start))
        or (entity_type == PERSON and (lowers[start].rstrip(".") in TITLES or lowers[start] == "."))
    ):
        start += 1
    return start, end


def _owns_article(tokens: Tokens, start: int) -> bool:
    return tokens.texts[start] == "The" and tokens.lowers[start + 1] in NAME_WORDS["article name"]


def find_missed(tokens: Tokens, names: list[Found], gpe_label: str | None) -> list[Found]:
    """Nationality words, and the short forms of names that are recognised elsewhere."""
    texts, lowers, tags = tokens.texts, tokens.lowers, tokens.tags
    labels = _labels_of_short_forms(tokens, names)
    found = []
    for i in compress(count(), map(_NATIONALITY_ENDS.__contains__, lowers)):
        if gpe_label and tags[i] == PLAIN and texts[i][0].isupper():
            start = _nationality_start(tokens, i)
            if start is not None:
                found.append((start, i + 1, gpe_label))
                tokens.mark_name(start, i + 1)
    for i in compress(count(), map(labels.__contains__, texts)):
        is_free = tags[i] == PLAIN or (tags[i] != NAMED and texts[i].isupper())
        if is_free and lowers[i] not in NATIONALITIES and _stands_alone(tokens, i):
            found.append((i, i + 1, labels[texts[i]]))
            tags[i] = NAMED
    return found


def _nationality_start(tokens: Tokens, last: int) -> int | None:
    lowers, tags = tokens.lowers, tokens.tags
    for start in (last - 2, last - 1, last):
        words = " ".join(lowers[start : last + 1])
        if words in NATIONALITIES and NAMED not in tags[start:last]:
            is_language = lowers[last + 1] in GRAMMAR["language after"] or (
                lowers[start - 1] in GRAMMAR["language before"]
                and not lowers[last].endswith("s")
                and tags[last + 1] not in (PLAIN, NAMED, HYPHEN, INFLECTED)
            )
            return start if NATIONALITIES[words] and not is_language else None
    return None


def _labels_of_short_forms(tokens: Tokens, names: list[Found]) -> dict[str, str]:
    labels = {}
    for start, end, label in names:
        entity_type = type_of(label)
        if entity_type == PERSON or (entity_type in (ORGANIZATION, GPE) and end - start == 1):
            word = tokens.texts[end - 1]
            if len(word) > 2 and word[0].isupper() and not tokens.nouns[end - 1]:
                labels[word] = label
        elif entity_type == ORGANIZATION and end - start > 2:
            acronym = "".join(word[0] for word in tokens.texts[start:end] if word[:1].isupper())
            if len(acronym) > 2:
                labels[acronym] = label
    return labels


def _stands_alone(tokens: Tokens, i: int) -> bool:
    """Whether a capitalised word is no part of a longer name, such as "Nobel Prize"."""
    before, after = tokens.lowers[i - 1], tokens.texts[i + 1]
    return not (after[:1].isupper() and tokens.tags[i + 1] in (PLAIN, NAMED)) and not (
        tokens.texts[i - 1][:1].isupper()
        and tokens.tags[i - 1] in (PLAIN, NAMED)
        and before.rstrip(".") not in TITLES
    )
