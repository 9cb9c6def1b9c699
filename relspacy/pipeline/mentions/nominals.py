"""Nominals: common nouns that refer to an entity, from the determiner to the head."""

from collections.abc import Iterator

from relspacy.pipeline.mentions import tokens as pos
from relspacy.pipeline.mentions.lexicon import GRAMMAR, Noun
from relspacy.pipeline.mentions.tokens import LONGEST_PHRASE, OWNERS, Tokens

_LOOSE_MODIFIERS = frozenset({pos.PLAIN, pos.NUMBER, pos.HYPHEN, pos.INFLECTED, pos.ADVERB})
_ANCHORS = frozenset({pos.NAMED, pos.POSSESSIVE})
_LINKS = frozenset({"of", "for", "at", "in", "from", "with", "near", "to", "on", "outside"})
_TIME_WORDS = frozenset({"last", "next", "early", "earlier", "late", "first", "only", "long"})


def find_nominals(tokens: Tokens) -> Iterator[tuple[int, int, Noun]]:
    lowers, tags = tokens.lowers, tokens.tags
    description_end = -LONGEST_PHRASE
    for head, noun in [pair for pair in enumerate(tokens.nouns) if pair[1]]:
        end = _head_end(tokens, head, noun) if tags[head] == pos.PLAIN else None
        if end is None:
            continue
        start = _span_start(tokens, head, noun)
        phrase = start if tags[start] == pos.DETERMINER else tokens.phrase_start(start)
        before = phrase - 1 - (tags[phrase - 1] == pos.ADVERB)
        if tags[end] != pos.POSSESSIVE:
            if _is_predicate(tokens, before, end) or (
                _continues(tokens, description_end, before) and tags[end] not in pos.VERBS
            ):
                description_end = end
                continue
            if tags[before] == pos.COMMA and tags[before - 1] in (pos.NAMED, pos.NUMBER):
                description_end = end if lowers[end] != "," else description_end
        if lowers[phrase] not in GRAMMAR["generic"] and _is_particular(
            tokens, phrase, start, end, noun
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
    if after in (pos.NAMED, pos.HYPHEN):
        return None
    if noun.plural:
        is_verb = after == pos.DETERMINER or lowers[end] in OWNERS
        is_modifier = tokens.nouns[end] or (after == pos.PLAIN and not tokens.texts[end].islower())
        return None if is_verb or is_modifier else end
    if after == pos.PLAIN and lowers[end] not in _TIME_WORDS:
        return None
    if lowers[end] == "and" and tokens.nouns[end + 1] and pos.NAMED in tags[end + 2 : end + 4]:
        return None  # "founder and chairman Ana Ruiz"
    return end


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
    return tokens.lowers[before] in GRAMMAR["predicating"] and tokens.tags[end] not in pos.VERBS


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


def _is_particular(tokens: Tokens, phrase: int, start: int, end: int, noun: Noun) -> bool:
    """Whether something ties the noun down, unlike "farmers fear drought"."""
    tags = tokens.tags
    if tags[phrase] in (pos.DETERMINER, pos.PRONOUN) or not _ANCHORS.isdisjoint(tags[phrase:start]):
        return True
    if noun.plural:
        linked = linked_phrase(tokens, end)
        return linked is not None and tags[linked] == pos.NAMED
    return tags[phrase - 1] == pos.COMMA and tags[phrase - 2] in (pos.NAMED, pos.NUMBER)
