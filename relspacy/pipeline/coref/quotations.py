"""Finds quotations, and who "I" and "we" are in them."""

from bisect import bisect_left

from relspacy.pipeline.coref.state import OWNING_ROLES, SUBJECTS, Cluster, Mention
from relspacy.pipeline.mentions import tokens as pos
from relspacy.pipeline.mentions.labels import ORGANIZATION, PERSON
from relspacy.pipeline.mentions.lexicon import GRAMMAR
from relspacy.pipeline.mentions.tokens import LONGEST_PHRASE, Tokens, positions

_OPENING = frozenset({"“", "‘", "``", "«", "„"})
_SINGLE = frozenset({"'", "’", "‘"})
_LONGEST_QUOTATION = 150
_MOST_MENTIONS = 12  # To look through for a speaker.


def find_quotations(tokens: Tokens) -> dict[int, int]:
    """The position of each opening mark, with that of its closing one. Only the outermost count."""
    tags, texts, offsets = tokens.tags, tokens.texts, tokens.offsets
    quotations: dict[int, int] = {}
    apostrophes = (i for i in positions(tags, pos.POSSESSIVE) if texts[i] in _SINGLE)
    opened = None
    for i in sorted([*positions(tags, pos.QUOTE), *apostrophes]):
        follows_space = tags[i - 1] == pos.BOUNDARY or tokens.end_char(i) < offsets[i]
        touches_next = bool(texts[i + 1]) and tokens.end_char(i + 1) == offsets[i + 1]
        opens = texts[i] in _OPENING or (follows_space and touches_next)
        if texts[i] in _SINGLE:
            if opened is not None and texts[opened] not in _SINGLE:
                continue
            if not opens and tags[i - 1] not in (pos.COMMA, pos.PUNCTUATION):
                continue  # An apostrophe.
            tags[i] = pos.QUOTE
        if opened is not None and i - opened < _LONGEST_QUOTATION:
            quotations[opened] = i  # A new opening also ends a paragraph left open.
            opened = i if opens else None
        else:
            opened = i if opens or follows_space else None
    return quotations


def mark_quoted(mentions: list[Mention], quotations: dict[int, int]) -> None:
    starts = [mention.start for mention in mentions]
    for opening, closing in quotations.items():
        for mention in mentions[bisect_left(starts, opening) : bisect_left(starts, closing)]:
            mention.quotation = opening


def resolve_first_person(
    tokens: Tokens, mentions: list[Mention], quotations: dict[int, int]
) -> None:
    """Links "I" to the speaker, and "we" to the organization that speaks or is spoken for."""
    unresolved = [
        mention
        for mention in mentions
        if mention.pronoun and mention.pronoun.person in ("I", "we") and not mention.cluster
    ]
    if not unresolved:
        return
    outside = [m for m in mentions if m.quotation is None and m.cluster]
    starts = [mention.start for mention in outside]
    employers = _employers(tokens, outside)
    for mention in unresolved:
        if mention.quotation is None or not mention.pronoun:
            continue
        first, closing = bisect_left(starts, mention.quotation), quotations[mention.quotation]
        before = outside[max(0, first - _MOST_MENTIONS) : first]
        after = outside[first : first + _MOST_MENTIONS]
        speaker, score = _speaker(tokens, before, after, mention.quotation, closing)
        if not speaker or not (cluster := speaker.cluster):
            continue
        score = round(score * speaker.score, 3)
        if mention.pronoun.person == "I":
            if cluster.type == PERSON and not cluster.plural:
                mention.cluster, mention.score = cluster, score
        elif cluster.type == ORGANIZATION:
            mention.cluster, mention.score = cluster, score
        elif cluster in employers:
            mention.cluster, mention.score = employers[cluster], round(0.6 * score, 3)


def _speaker(
    tokens: Tokens, before: list[Mention], after: list[Mention], opening: int, closing: int
) -> tuple[Mention | None, float]:
    attributed = tokens.lowers[closing - 1] in (",", "?", "!") or tokens.lowers[closing + 1] == ","
    words = tokens.lowers[closing : closing + 2 * LONGEST_PHRASE]
    if attributed and not GRAMMAR["speech"].isdisjoint(words):
        for mention in after:
            if (
                mention.phrase - closing <= 3
                and _can_speak(mention)
                and mention.role not in OWNING_ROLES
            ):
                return mention, 0.95
        if tokens.lowers[closing - 1] == ",":
            return None, 0.0
    if not before or opening - before[-1].end > 3 * LONGEST_PHRASE:
        return None, 0.0
    sentence = [m for m in before if m.sentence == before[-1].sentence and _can_speak(m)]
    speakers = [m for m in sentence if m.speaks] or [m for m in sentence if m.role in SUBJECTS]
    return (speakers[0], 0.85) if speakers else (None, 0.0)


def _can_speak(mention: Mention) -> bool:
    return mention.cluster is not None and mention.cluster.type in (PERSON, ORGANIZATION)


def _employers(tokens: Tokens, mentions: list[Mention]) -> dict[Cluster, Cluster]:
    """The organization that each person was introduced with: "Orbix chief Ana Ruiz"."""
    employers: dict[Cluster, Cluster] = {}
    for mention in mentions:
        is_attached = tokens.lowers[mention.end] in ("of", "at", "for", "with")
        for other in (mention.owner, mention.complement if is_attached else None):
            if mention.cluster and other and other.cluster and other.cluster.type == ORGANIZATION:
                employers.setdefault(mention.cluster, other.cluster)
    return employers
