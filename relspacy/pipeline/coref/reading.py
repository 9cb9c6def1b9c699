"""Reads each mention's place in its sentence off the words around it, with no parse."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from relspacy.annotation.records import NAME, NOMINAL, PRONOUN
from relspacy.pipeline.coref.apposition import APPOSITION_SCORE, may_describe
from relspacy.pipeline.coref.state import (
    CLAUSE_SUBJECT,
    MODIFIER,
    OBJECT,
    OBLIQUE,
    OWNER,
    SUBJECT,
    SUBJECT_OWNER,
    SUBJECTS,
    Mention,
)
from relspacy.pipeline.mentions import tokens as pos
from relspacy.pipeline.mentions.labels import GPE, PERSON, type_of
from relspacy.pipeline.mentions.lexicon import GRAMMAR, PRONOUNS, Pronoun
from relspacy.pipeline.mentions.nominals import RELATIONAL, TIME_WORDS, linked_phrase
from relspacy.pipeline.mentions.tokens import LONGEST_PHRASE, Tokens

SPEECH = GRAMMAR["speech"]
_OPENERS = (pos.BOUNDARY, pos.QUOTE)
_VERB_GROUP = pos.VERBS | {pos.ADVERB}
_NOUN_STARTS = (pos.PLAIN, pos.NAMED, pos.NUMBER, pos.INFLECTED)


def read_mentions(tokens: Tokens, entity_rows: Iterable[tuple[Any, ...]]) -> list[Mention]:
    """The stored mentions in text order, each with its role and its neighbours."""
    rows = sorted([(m[0], m[1], m[2], row[1]) for row in entity_rows for m in row[2]])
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
    _link_neighbours(tokens, mentions)
    _assign_roles(tokens, mentions)
    return mentions


def _read_pronoun(tokens: Tokens, mention: Mention) -> None:
    word, after = tokens.lowers[mention.start], tokens.tags[mention.end]
    mention.pronoun = PRONOUNS.get(word)
    if word == "her" and after in _NOUN_STARTS and tokens.lowers[mention.end] not in TIME_WORDS:
        mention.pronoun = Pronoun("she", "possessive")
    elif word == "it" and after not in pos.VERBS and after != pos.ADVERB:
        mention.pronoun = Pronoun("it", "object")


def _read_noun(tokens: Tokens, mention: Mention) -> None:
    # The last noun is the head, even in "son-in-law".
    mention.noun = next(filter(None, reversed(tokens.nouns[mention.start : mention.end])), None)
    if mention.noun:
        mention.type = mention.noun.type


def _link_neighbours(tokens: Tokens, mentions: list[Mention]) -> None:
    for previous, mention in pairwise(mentions):
        if mention.phrase - previous.end > 3 or previous.end > mention.start:
            continue
        if previous.noun and previous.end == mention.start and mention.kind == NAME:
            if may_describe(previous, mention):
                previous.partner, previous.score = mention, APPOSITION_SCORE  # "her brother Odd"
            else:
                mention.phrase = mention.start  # "told the mayor Orbix would leave"
        elif mention.phrase <= previous.start:
            mention.owner, previous.owned = previous, mention
        elif linked_phrase(tokens, previous.end) in (mention.phrase, mention.phrase + 1):
            previous.complement = mention


def _assign_roles(tokens: Tokens, mentions: list[Mention]) -> None:
    main = subject = None
    previous_end = 0
    for mention in mentions:
        if main and main.sentence != mention.sentence:
            main = None
        if main and subject is not main and _resumes(tokens, previous_end, mention.start):
            subject = main
        mention.subject, previous_end = subject, mention.end
        mention.role = _role(tokens, mention, main is not None)
        if mention.role == SUBJECT:
            main = mention
            mention.speaks = mention.speaks or _speaks_after_comma(tokens, mention)
        elif main and mention.phrase - main.end == 1 and tokens.lowers[main.end] == "and":
            mention.role = mention.role if mention.owned else CLAUSE_SUBJECT
        if mention.role in SUBJECTS:
            subject = mention
        elif subject and mention.pronoun:
            mention.is_not_subject = _is_another(tokens, subject, mention)


def _resumes(tokens: Tokens, start: int, end: int) -> bool:
    """Whether the main clause goes on: "Orbix, which Aas founded, said"."""
    tags = tokens.tags
    return any(tags[i] == pos.COMMA and tags[i + 1] in pos.VERBS for i in range(start, end))


def _is_another(tokens: Tokens, subject: Mention, pronoun: Mention) -> bool:
    """Grammar forbids one person in "Aas hired her" and in "Aas is her uncle"."""
    if subject.sentence != pronoun.sentence or not pronoun.pronoun:
        return False
    if pronoun.pronoun.case == "object":
        return pronoun.start - subject.end < 4 and _VERB_GROUP.issuperset(
            tokens.tags[subject.end : pronoun.start]
        )
    before = pronoun.start - 1 - (tokens.tags[pronoun.start - 1] == pos.ADVERB)
    return (
        pronoun.pronoun.case == "possessive"
        and tokens.tags[before] == pos.COPULA
        and tokens.lowers[pronoun.end] != "own"
        and any(
            noun and noun.group in RELATIONAL
            for noun in tokens.nouns[pronoun.end : pronoun.end + 3]
        )
    )


def _speaks_after_comma(tokens: Tokens, subject: Mention) -> bool:
    """As in "Ruiz, the mayor of Lyon, said"."""
    tags = tokens.tags
    for i in range(subject.end, subject.end + 2 * LONGEST_PHRASE):
        if tags[i] == pos.BOUNDARY or (i == subject.end and tags[i] in pos.VERBS):
            break
        if tags[i] == pos.COMMA and tokens.lowers[i + 1] in SPEECH:
            return True
    return False


def _role(tokens: Tokens, mention: Mention, has_subject: bool) -> str:
    tags, lowers = tokens.tags, tokens.lowers
    before = mention.phrase - 1
    before -= tags[before] == pos.ADVERB
    case = mention.pronoun.case if mention.pronoun else None
    if case == "possessive" or tags[mention.end] == pos.POSSESSIVE:
        opens = not has_subject and tags[before] in _OPENERS
        return SUBJECT_OWNER if opens else OWNER
    if case not in (None, "subject"):
        return OBLIQUE if tags[before] == pos.PREPOSITION else OBJECT
    if not case and (mention.owned or mention.partner or _precedes_noun(tokens, mention)):
        return MODIFIER
    after = mention.end + (tags[mention.end] == pos.ADVERB)
    has_verb = tags[after] in pos.VERBS
    mention.speaks = lowers[after] in SPEECH
    if lowers[before] in SPEECH and tags[before - 1] in (pos.QUOTE, pos.COMMA) and not has_verb:
        mention.speaks = True
        return CLAUSE_SUBJECT if has_subject else SUBJECT
    if tags[before] == pos.PREPOSITION and not (case and has_verb):
        return OBLIQUE
    if not has_subject and _opens_main_clause(tokens, mention, before, has_verb):
        return SUBJECT
    if case or (has_verb and lowers[after][-3:] != "ing"):
        is_object = tags[before] in pos.VERBS and not case and tags[after] == pos.INFLECTED
        return OBJECT if is_object and lowers[before] not in SPEECH else CLAUSE_SUBJECT
    if lowers[before] in ("that", "when", "because", "while") and tags[after] == pos.COMMA:
        return CLAUSE_SUBJECT
    return OBJECT if tags[before] in pos.VERBS or tags[before] == pos.PLAIN else OBLIQUE


def _precedes_noun(tokens: Tokens, mention: Mention) -> bool:
    if tokens.tags[mention.end] != pos.PLAIN:
        return (
            tokens.tags[mention.end] == pos.HYPHEN
            and tokens.tags[mention.end + 1] != pos.DETERMINER
        )
    word = tokens.lowers[mention.end]
    # "Ana Ruiz heads the firm" has a verb that is also a noun, and "co-founded" starts oddly.
    return not (word in TIME_WORDS or word == "co" or (word[-1] == "s" and mention.type == PERSON))


def _opens_main_clause(tokens: Tokens, mention: Mention, before: int, has_verb: bool) -> bool:
    tags = tokens.tags
    first = tokens.boundaries[mention.sentence] + 1
    if tags[before] in _OPENERS or (before == first and tags[before] == pos.CONJUNCTION):
        is_dateline = mention.type == GPE and mention.text.isupper() and not has_verb
        return not is_dateline
    if tags[before] in (pos.COMMA, pos.PUNCTUATION, pos.HYPHEN):
        follows_opening = (
            tags[before] != pos.COMMA
            or tags[first] not in (pos.PLAIN, pos.NAMED, pos.DETERMINER, pos.PRONOUN)
            or pos.VERBS.isdisjoint(tags[max(first, before - 3 * LONGEST_PHRASE) : before])
            or tokens.lowers[first].endswith(("ed", "ing"))
        )
        is_described = mention.type == PERSON and tags[mention.end] == pos.COMMA
        return follows_opening and (has_verb or is_described)
    return has_verb and tags[first] == pos.PREPOSITION and mention.start - first < LONGEST_PHRASE
