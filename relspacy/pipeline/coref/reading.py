"""Reads each mention's place in its sentence off the words around it, with no parse."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Any

from relspacy.annotation.records import NOMINAL, PRONOUN
from relspacy.pipeline.coref.state import (
    CLAUSE_SUBJECT,
    MODIFIER,
    OBJECT,
    OBLIQUE,
    OWNER,
    SUBJECT,
    SUBJECT_OWNER,
    Mention,
)
from relspacy.pipeline.mentions import tokens as pos
from relspacy.pipeline.mentions.labels import GPE, PERSON, type_of
from relspacy.pipeline.mentions.lexicon import GRAMMAR, PRONOUNS
from relspacy.pipeline.mentions.nominals import linked_phrase
from relspacy.pipeline.mentions.tokens import LONGEST_PHRASE, Tokens

SPEECH = GRAMMAR["speech"]
_OPENERS = (pos.BOUNDARY, pos.QUOTE)
_NOUN_STARTS = (pos.PLAIN, pos.NAMED, pos.NUMBER, pos.INFLECTED)


def read_mentions(tokens: Tokens, entity_rows: Iterable[tuple[Any, ...]]) -> list[Mention]:
    """The stored mentions in text order, each with its role and its neighbours."""
    rows = sorted((*m[:3], label) for _, label, mentions, _ in entity_rows for m in mentions)
    mentions = []
    for start_char, end_char, kind, label in rows:
        start, end = tokens.covering(start_char, end_char)
        sentence = bisect_right(tokens.boundaries, start) - 1
        mention = Mention(
            start_char, end_char, kind, label, type_of(label), start, end, start, sentence
        )
        if kind == PRONOUN:
            _read_pronoun(tokens, mention)
        elif kind == NOMINAL:
            _read_noun(tokens, mention)
        else:
            mention.text = tokens.text(start, end)
            tokens.mark_name(start, end)
        if kind != PRONOUN and tokens.tags[start] != pos.DETERMINER:
            mention.phrase = tokens.phrase_start(start)
        mentions.append(mention)
    _assign_roles(tokens, mentions)
    return mentions


def _read_pronoun(tokens: Tokens, mention: Mention) -> None:
    word = tokens.lowers[mention.start]
    mention.pronoun = pronoun = PRONOUNS.get(word)
    if pronoun and word == "her" and tokens.tags[mention.end] in _NOUN_STARTS:
        mention.pronoun = pronoun._replace(case="possessive")
    elif (
        pronoun
        and word == "it"
        and tokens.tags[mention.start - 1] in (pos.PREPOSITION, pos.INFLECTED)
    ) and tokens.tags[mention.end] not in pos.VERBS:
        mention.pronoun = pronoun._replace(case="object")


def _read_noun(tokens: Tokens, mention: Mention) -> None:
    # The last noun is the head, even in "son-in-law".
    mention.noun = next(filter(None, reversed(tokens.nouns[mention.start : mention.end])), None)
    if mention.noun and mention.type != mention.noun.type and mention.type != PERSON:
        mention.type = mention.noun.type


def _assign_roles(tokens: Tokens, mentions: list[Mention]) -> None:
    subject_sentence = -1
    previous = None
    for mention in mentions:
        mention.role = role = _role(tokens, mention, subject_sentence == mention.sentence)
        if role == SUBJECT:
            subject_sentence = mention.sentence
        if previous and previous.sentence == mention.sentence:
            if mention.phrase <= previous.start:
                mention.owner = previous
                if previous.role not in (OWNER, SUBJECT_OWNER):
                    previous.role = MODIFIER
            elif mention.phrase - previous.end < 4:
                if linked_phrase(tokens, previous.end) in (mention.phrase, mention.phrase + 1):
                    previous.complement = mention
                elif previous.role == SUBJECT and tokens.lowers[previous.end] == "and":
                    mention.role = CLAUSE_SUBJECT
        previous = mention


def _role(tokens: Tokens, mention: Mention, has_subject: bool) -> str:
    tags, lowers = tokens.tags, tokens.lowers
    before = mention.phrase - 1
    before -= tags[before] == pos.ADVERB
    after = mention.end + (tags[mention.end] == pos.ADVERB)
    case = mention.pronoun.case if mention.pronoun else None
    if case == "possessive" or tags[mention.end] == pos.POSSESSIVE:
        opens = not has_subject and tags[before] in (*_OPENERS, pos.COMMA)
        return SUBJECT_OWNER if opens else OWNER
    if case not in (None, "subject"):
        return OBLIQUE if tags[before] == pos.PREPOSITION else OBJECT
    if not case and (
        tags[mention.end] in (pos.NAMED, pos.HYPHEN) or _precedes_noun(tokens, mention)
    ):
        return MODIFIER
    has_verb = tags[after] in pos.VERBS
    mention.speaks = lowers[after] in SPEECH
    if lowers[before] in SPEECH and tags[before - 1] in (pos.QUOTE, pos.COMMA) and not has_verb:
        mention.speaks = True
        return CLAUSE_SUBJECT if has_subject else SUBJECT
    if tags[before] == pos.PREPOSITION and not (case and has_verb):
        return OBLIQUE
    if not has_subject and _opens_main_clause(tokens, mention, before, has_verb):
        return SUBJECT
    if (case and lowers[mention.start] != "it") or (has_verb and lowers[after][-3:] != "ing"):
        is_object = tags[before] in pos.VERBS and not case and tags[after] == pos.INFLECTED
        return OBJECT if is_object and lowers[before] not in SPEECH else CLAUSE_SUBJECT
    return OBJECT if tags[before] in pos.VERBS or tags[before] == pos.PLAIN else OBLIQUE


def _precedes_noun(tokens: Tokens, mention: Mention) -> bool:
    if tokens.tags[mention.end] != pos.PLAIN:
        return False
    # "Ana Ruiz heads the firm" has a verb that is also a noun.
    return not (tokens.lowers[mention.end][-1] == "s" and mention.type == PERSON)


def _opens_main_clause(tokens: Tokens, mention: Mention, before: int, has_verb: bool) -> bool:
    tags = tokens.tags
    if tags[before] in _OPENERS or tags[before - 1 : before + 1] == [pos.BOUNDARY, pos.CONJUNCTION]:
        # Not a dateline.
        return has_verb or not (tokens.texts[mention.start].isupper() and mention.type == GPE)
    if tags[before] in (pos.COMMA, pos.PUNCTUATION, pos.HYPHEN):
        return has_verb or (mention.type == PERSON and tags[mention.end] == pos.COMMA)
    first = tokens.boundaries[mention.sentence] + 1
    return has_verb and tags[first] == pos.PREPOSITION and mention.start - first < LONGEST_PHRASE
