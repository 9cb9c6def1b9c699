"""Links that the wording itself states: "her brother, Odd Aas" and "the town of Ely"."""

from relspacy.annotation.records import NAME
from relspacy.pipeline.coref.state import OBLIQUE, OWNING_ROLES, SUBJECT, SUBJECTS, Mention
from relspacy.pipeline.mentions import tokens as pos
from relspacy.pipeline.mentions.labels import FACILITY, GPE, LOCATION, ORGANIZATION, PERSON
from relspacy.pipeline.mentions.lexicon import GRAMMAR, NATIONALITIES, PLACES, Noun, spelling
from relspacy.pipeline.mentions.tokens import LONGEST_PHRASE, Tokens

APPOSITION_SCORE = 0.95
_LOOK_BACK = 4  # Mentions that may lie between the two sides: "a spokesman for Peru's army, X".
_INTERCHANGEABLE = {(GPE, LOCATION), (LOCATION, GPE), (FACILITY, ORGANIZATION)}
_INTERCHANGEABLE |= {(ORGANIZATION, FACILITY), (LOCATION, FACILITY), (FACILITY, LOCATION)}
_CLOSERS = (pos.COMMA, pos.PUNCTUATION, pos.BOUNDARY, pos.QUOTE)
_WITHIN_PHRASE = frozenset(
    {pos.PLAIN, pos.NAMED, pos.NUMBER, pos.POSSESSIVE, pos.HYPHEN, pos.DETERMINER}
    | {pos.PREPOSITION, pos.PRONOUN}
)
_PARTICIPLES = frozenset({"based", "located", "born", "known", "called", "named", "headquartered"})


def can_be(noun_type: str | None, entity_type: str | None) -> bool:
    """Whether a noun of one type can describe an entity of the other, as "hospital" does."""
    return noun_type == entity_type or (noun_type, entity_type) in _INTERCHANGEABLE


def may_describe(nominal: Mention, other: Mention) -> bool:
    """Whether a nominal that stands beside another mention can mean the same."""
    if not nominal.noun or nominal.noun.plural or (other.noun and other.noun.plural):
        return False
    if can_be(nominal.type, other.type):
        return True
    word = nominal.noun.singular
    is_agent = other.type in (PERSON, ORGANIZATION)
    return word in GRAMMAR["any type"] or (is_agent and word in GRAMMAR["person or organization"])


def link_appositions(tokens: Tokens, mentions: list[Mention]) -> None:
    """Give a `partner` to each nominal that stands beside another mention of its entity."""
    for i, mention in enumerate(mentions):
        if mention.pronoun or mention.role in OWNING_ROLES:
            continue
        if mention.noun and (name := _name_within(tokens, mention, mention.noun)):
            _link(mention, name)
            continue
        joint = tokens.lowers[mention.phrase - 1]
        if joint in (",", "—", "–", "--", "named", "called", "is", "was"):
            for first in reversed(mentions[max(0, i - _LOOK_BACK) : i]):
                if first.sentence != mention.sentence:
                    break
                if _are_apposed(tokens, first, mention):
                    _link(*((first, mention) if mention.kind == NAME else (mention, first)))
                    if first.role in SUBJECTS or mention.role == SUBJECT:
                        mention.role = first.role
                    first.speaks |= mention.speaks
                    break


def _link(nominal: Mention, other: Mention) -> None:
    nominal.partner, nominal.score = other, APPOSITION_SCORE


def _name_within(tokens: Tokens, nominal: Mention, noun: Noun) -> Mention | None:
    """The name in "the town of Ely", "Kunene province" or "its Quikfix unit"."""
    owner = nominal.owner
    # "The Ikeja district of Lagos" is Ikeja, but "the Turkish district of Sur" is Sur.
    is_named = owner and owner.end == nominal.start and noun.group in ("county", "state", "region")
    is_named = is_named and owner and spelling(owner.text) not in NATIONALITIES
    follows = tokens.lowers[nominal.end] == "of" and not is_named
    name = nominal.complement if follows else owner
    if not name or name.kind != NAME or not can_be(noun.type, name.type) or name.type == PERSON:
        return None
    if name.owned if follows else name.end != nominal.start or not _is_bare(tokens, nominal):
        return None
    opening = tokens.lowers[nominal.phrase]
    if noun.plural or opening in GRAMMAR["indefinite"] or spelling(name.text) in NATIONALITIES:
        return None
    if place := PLACES.get(spelling(name.text)):  # Not "the city of Spain" or "the Texas town".
        fits = noun.group == place.group or (follows and noun.group in ("island", "state"))
    elif noun.singular == "capital":  # "the Afghan capital of Kabul"
        fits = follows and nominal.owner is not None
    elif follows:
        fits = noun.singular in GRAMMAR["named by of"]
    else:
        is_owned = name.owner is not None and noun.singular in ("unit", "division", "subsidiary")
        fits = is_owned or noun.singular in GRAMMAR["follows its name"]
    return name if fits else None


def _is_bare(tokens: Tokens, nominal: Mention) -> bool:
    return nominal.end - nominal.start == 1 or tokens.lowers[nominal.start] == "news"


def _are_apposed(tokens: Tokens, first: Mention, second: Mention) -> bool:
    if first.pronoun or first.role in OWNING_ROLES or first.end > second.phrase:
        return False
    nominal, other = (first, second) if second.kind == NAME else (second, first)
    if nominal.partner or not may_describe(nominal, other) or spelling(other.text) in NATIONALITIES:
        return False
    joint = second.phrase - 1
    if tokens.lowers[second.phrase] == "whose" or (other.noun and other.type != nominal.type):
        return False
    if tokens.tags[joint] == pos.COPULA:
        return first is nominal and first.role in SUBJECTS and _is_one_phrase(tokens, first, joint)
    if tokens.lowers[joint] in ("named", "called"):
        return (
            first is nominal and first.end == joint and tokens.lowers[first.phrase] in ("a", "an")
        )
    if not _is_one_phrase(tokens, first, joint):
        return False
    if second.kind == NAME:
        return _closes_apposition(tokens, first, second)
    return not _starts_clause(tokens, first, second) and not _is_listed(tokens, second)


def _is_one_phrase(tokens: Tokens, first: Mention, joint: int) -> bool:
    """Whether only an age, an alias or a prepositional phrase follows the first mention."""
    tags, i = tokens.tags, first.end
    if tokens.lowers[i] == "(" and ")" in tokens.lowers[i : min(joint, i + 2 * LONGEST_PHRASE)]:
        i = tokens.lowers.index(")", i) + 1
    if tags[i : i + 2] == [pos.COMMA, pos.NUMBER]:
        i += 2
    if first.type != PERSON and tags[i : i + 2] == [pos.COMMA, pos.NAMED] and i < joint:
        return first.kind == NAME and set(tags[i + 1 : joint]) == {pos.NAMED}  # "Ely, Nevada"
    return i == joint or (
        joint - i < LONGEST_PHRASE
        and tags[i] == pos.PREPOSITION
        and (first.kind != NAME or tokens.lowers[i] in ("of", "from", "in"))
        and _WITHIN_PHRASE.issuperset(tags[i:joint])
    )


def _closes_apposition(tokens: Tokens, nominal: Mention, name: Mention) -> bool:
    after = tokens.tags[name.end]
    opening = tokens.boundaries[nominal.sentence] + 1
    if name.role == SUBJECT and nominal.role == OBLIQUE and after != pos.COMMA:
        return False  # "According to her brother, Aas left."
    is_capital = nominal.noun and nominal.noun.singular == "capital"
    rival = nominal.complement if nominal.type != PERSON and not is_capital else None
    if rival and can_be(rival.type, name.type):
        return False  # In "a town in Kent, England" the name goes with the one before it.
    if after in pos.VERBS:
        return nominal.role in SUBJECTS and (nominal.type == PERSON or nominal.phrase == opening)
    return after in _CLOSERS or after in (pos.PREPOSITION, pos.SUBORDINATOR, pos.NUMBER)


def _starts_clause(tokens: Tokens, first: Mention, nominal: Mention) -> bool:
    """As in "After meeting Ruiz, the mayor left", unlike "Orbix, a firm based in Leeds"."""
    end = nominal.end
    if first.role not in SUBJECTS:
        opening = tokens.boundaries[first.sentence] + 1
        if 0 < first.phrase - opening < 4:
            # In an opening phrase, the verb may come after a long subject.
            while tokens.tags[end] in _WITHIN_PHRASE and end - nominal.end < LONGEST_PHRASE:
                end += 1
            if tokens.tags[end] in pos.VERBS and tokens.lowers[end] not in _PARTICIPLES:
                return not tokens.lowers[end].endswith("ing") and tokens.lowers[end + 1] != "by"
        elif nominal.complement:
            end = nominal.complement.end
    if tokens.tags[end] not in pos.VERBS or tokens.lowers[end] in _PARTICIPLES:
        return False
    if tokens.tags[end] in (pos.COPULA, pos.AUXILIARY) or tokens.lowers[end] in GRAMMAR["speech"]:
        return True
    return nominal.role == SUBJECT and not tokens.lowers[end].endswith("ing")


def _is_listed(tokens: Tokens, nominal: Mention) -> bool:
    """As in "Ruiz, her husband and two friends"."""
    return tokens.lowers[nominal.end] == "and" and tokens.lowers[nominal.phrase] in pos.OWNERS


def describe_names(tokens: Tokens, mentions: list[Mention]) -> None:
    """Note what titles and predicates say of a name: "Mayor Aas", "Orbix is a bank"."""
    tags, nouns, lowers = tokens.tags, tokens.nouns, tokens.lowers
    for mention in mentions:
        cluster = mention.cluster
        if mention.kind != NAME or not cluster or cluster.type is None:
            continue
        title = nouns[mention.start - 1]
        if title and not title.plural and can_be(title.type, cluster.type):
            cluster.describe(title)
        i = mention.end
        if mention.role not in SUBJECTS:
            continue
        if lowers[i] == "(" and ")" in lowers[i : i + 3 * LONGEST_PHRASE]:
            i = lowers.index(")", i) + 1
        if tags[i] == pos.COPULA and tags[i + 1] in (pos.DETERMINER, pos.NAMED):
            for j in range(i + 2, i + LONGEST_PHRASE):
                if tags[j] in (pos.PREPOSITION, pos.BOUNDARY, pos.SUBORDINATOR):
                    break
                if (noun := nouns[j]) and tags[j] == pos.PLAIN and can_be(noun.type, cluster.type):
                    cluster.describe(noun)
