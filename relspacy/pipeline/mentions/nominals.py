"""Nominals: common nouns that refer to an entity, from the determiner to the head."""

from collections.abc import Iterator
from itertools import compress

from relspacy.pipeline.mentions import tokens as pos
from relspacy.pipeline.mentions.lexicon import GRAMMAR, Noun
from relspacy.pipeline.mentions.tokens import LONGEST_PHRASE, OWNERS, Tokens

_LOOSE_MODIFIERS = frozenset({pos.PLAIN, pos.NUMBER, pos.HYPHEN, pos.INFLECTED, pos.ADVERB})
_ANCHORS = frozenset({pos.NAMED, pos.POSSESSIVE})
_LINKS = frozenset({"of", "for", "at", "in", "from", "with", "near", "to", "on", "outside"})
RELATIONAL = ("kin", "associate")
TIME_WORDS = frozenset({"last", "next", "early", "earlier", "late", "first", "only", "long"})


def find_nominals(tokens: Tokens, people: set[int]) -> Iterator[tuple[int, int, Noun]]:
    """`people` holds the last token of each personal name."""
    lowers, tags = tokens.lowers, tokens.tags
    description_end = -LONGEST_PHRASE
    for head, noun in compress(enumerate(tokens.nouns), tokens.nouns):
        if not noun or tags[head] != pos.PLAIN or not (end := _head_end(tokens, head, noun)):
            continue
        start = _span_start(tokens, head, noun)
        phrase = start if tags[start] == pos.DETERMINER else tokens.phrase_start(start)
        before = phrase - 1 - (tags[phrase - 1] == pos.ADVERB)
        if tags[end] not in (pos.POSSESSIVE, pos.NAMED) and not _introduces_name(tokens, end, noun):
            if _is_predicate(tokens, before, end) or (
                _continues(tokens, description_end, before) and tags[end] not in pos.VERBS
            ):
                description_end = end
                continue
            is_apposed = tags[before] == pos.COMMA and tags[before - 1] in (pos.NAMED, pos.NUMBER)
            if is_apposed and tags[end] != pos.COMMA:
                description_end = end
        if lowers[phrase] not in GRAMMAR["generic"] and _is_particular(
            tokens, phrase, start, end, noun, people
        ):
            yield start, end, noun


def linked_phrase(tokens: Tokens, end: int) -> int | None:
    """Where a phrase attached by a preposition starts, past its article: "of the |Red Cross"."""
    i = end + (tokens.lowers[end] in ("based", "located", "stationed"))
    if tokens.lowers[i] not in _LINKS:
        return None
    return i + 1 + (tokens.lowers[i + 1] == "the")


def _head_end(tokens: Tokens, head: int, noun: Noun) -> int | None:
    """The end of the noun, or `None` if it is a title, a verb, or modifies another noun."""
    lowers, tags = tokens.lowers, tokens.tags
    end = head + 1
    if lowers[end : end + 4] == ("-", "in", "-", "law"):
        end += 4
    elif lowers[end : end + 2] == ("-", "elect"):
        end += 2
    after = tags[end]
    if after == pos.HYPHEN:
        return None
    if after == pos.NAMED:
        if lowers[head] == "native":
            return None  # "her native Peru"
        # "her brother Odd" and "the Dutch firm Orbix", but not "Mayor Ruiz" or "the army Monday".
        opening = tokens.phrase_start(head)
        is_described = tags[opening] == pos.DETERMINER or lowers[opening] in OWNERS
        is_described |= pos.POSSESSIVE in tags[opening:head] and noun.group in RELATIONAL
        return end if is_described and tokens.texts[head].islower() and not noun.plural else None
    if noun.plural:
        is_verb = after == pos.DETERMINER or lowers[end] in OWNERS
        is_modifier = tokens.nouns[end] or (after == pos.PLAIN and not tokens.texts[end].islower())
        return None if is_verb or is_modifier else end
    if after == pos.PLAIN and lowers[end] not in TIME_WORDS and not _is_verb(tokens, end):
        return None
    if lowers[end] == "and" and tokens.nouns[end + 1] and pos.NAMED in tags[end + 2 : end + 4]:
        return None  # "founder and chairman Ana Ruiz"
    return end


def _is_verb(tokens: Tokens, i: int) -> bool:
    """A plural noun with an object is a verb: "the firm hosts a fair"."""
    return tokens.lowers[i][-1] == "s" and tokens.tags[i + 1] in (pos.DETERMINER, pos.NAMED)


def _span_start(tokens: Tokens, head: int, noun: Noun) -> int:
    """Back to the determiner, or to just after a name or an owner."""
    tags = tokens.tags
    strict = head  # How far the words go that cannot be verbs.
    for i in range(head - 1, head - LONGEST_PHRASE, -1):
        tag = tags[i]
        if tag == pos.DETERMINER:
            return i
        if tag == pos.POSSESSIVE or tokens.lowers[i] in OWNERS:
            return i + 1
        if tag == pos.NAMED:
            if tags[i + 1] == pos.HYPHEN:
                return min(i + 3, head)  # "the Oslo-based firm"
            opening = tags[tokens.phrase_start(i)]
            return i + 1 if opening == pos.DETERMINER and not noun.plural else strict
        if tag == pos.BOUNDARY:
            break
        if tag in (pos.PLAIN, pos.NUMBER, pos.HYPHEN) or pos.HYPHEN in (tags[i - 1], tags[i + 1]):
            strict = i if strict == i + 1 else strict
        elif tag not in _LOOSE_MODIFIERS or (noun.plural and tags[i - 1] != pos.DETERMINER):
            break
    return strict


def _is_predicate(tokens: Tokens, before: int, end: int) -> bool:
    """As in "was a chemist" and "served as mayor", but not "Is the company ...?"."""
    if tokens.tags[before] == pos.COPULA:
        return tokens.tags[before - 1] != pos.BOUNDARY and tokens.lowers[before - 1] != "there"
    if tokens.lowers[before] != "as" and tokens.lowers[before + 1] in ("the", *OWNERS):
        # "was named the winner", but not "called the firm"
        is_passive = pos.COPULA in tokens.tags[before - 2 : before]
        return is_passive and tokens.lowers[before] in GRAMMAR["predicating"]
    return tokens.lowers[before] in GRAMMAR["predicating"] and tokens.tags[end] not in pos.VERBS


def _introduces_name(tokens: Tokens, end: int, noun: Noun) -> bool:
    """As in "was her brother, Odd Aas"."""
    return noun.group in RELATIONAL and tokens.tags[end : end + 2] == [pos.COMMA, pos.NAMED]


def _continues(tokens: Tokens, description_end: int, before: int) -> bool:
    """As in "was a chemist at Orbix and a member of the board"."""
    return (
        before - description_end < LONGEST_PHRASE - 4
        and (
            tokens.lowers[before] == "and"
            or (before == description_end and tokens.lowers[before] == ",")
        )
        and pos.VERBS.isdisjoint(between := tokens.tags[description_end:before])
        and pos.BOUNDARY not in between
        and pos.COMMA not in between[:-1]
    )


def _is_particular(
    tokens: Tokens, phrase: int, start: int, end: int, noun: Noun, people: set[int]
) -> bool:
    """Whether something ties the noun down, unlike "farmers fear drought"."""
    tags = tokens.tags
    if tags[phrase] == pos.DETERMINER or tokens.lowers[phrase] in OWNERS:
        return True
    if not _ANCHORS.isdisjoint(tags[phrase:start]):
        # In "elected Ana Ruiz chairman" and "Ana Ruiz volunteers", the name modifies nothing.
        return tags[start - 1] != pos.NAMED or start - 1 not in people
    if noun.plural:
        if tags[phrase] == pos.NUMBER:
            return True
        linked = linked_phrase(tokens, end)
        return linked is not None and tags[linked] == pos.NAMED
    return tags[phrase - 1] == pos.COMMA and tags[phrase - 2] in (pos.NAMED, pos.NUMBER)
