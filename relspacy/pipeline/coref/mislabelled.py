"""Corrects the type of an unfamiliar name by what refers back to it.

A recogniser cannot tell what "Velora" is in "Velora is growing fast", but "The start-up" can.
"""

from relspacy.pipeline.coref.features import cue_for
from relspacy.pipeline.coref.memory import Memory
from relspacy.pipeline.coref.model import Model
from relspacy.pipeline.coref.people import parse_name, read_title
from relspacy.pipeline.coref.state import GENDERS, OBLIQUE, SUBJECTS, Cluster, Mention
from relspacy.pipeline.mentions.labels import GPE, ORGANIZATION, PERSON
from relspacy.pipeline.mentions.lexicon import GRAMMAR
from relspacy.pipeline.mentions.tokens import Tokens

_SCORE = 0.6
_TELLING_GROUPS = ("company", "team", "band", "media", "city")


def recover(tokens: Tokens, model: Model, memory: Memory, anaphor: Mention) -> None:
    """For an anaphor that no entity fits: link it to a name just before it, and retype that."""
    wanted = _wanted_type(tokens, anaphor)
    if wanted is None:
        return
    recent = [*memory.since(anaphor.sentence - 1, people=False)]
    recent += memory.since(anaphor.sentence - 1, people=True)
    doubtful = [c for c in recent if _may_be(tokens, model, c, wanted, anaphor)]
    doubtful = [c for c in doubtful if c.role in SUBJECTS] or doubtful
    if len(doubtful) == 1:
        cluster = anaphor.cluster = doubtful[0]
        memory.forget(cluster)
        cluster.label, cluster.type, cluster.female_share = anaphor.label, wanted, None
        anaphor.score = _SCORE


def _wanted_type(tokens: Tokens, anaphor: Mention) -> str | None:
    if noun := anaphor.noun:
        is_plain = not (noun.plural or anaphor.complement or tokens.lowers[anaphor.end] == "of")
        return noun.type if is_plain and noun.group in _TELLING_GROUPS else None
    if anaphor.pronoun and anaphor.pronoun.person in GENDERS:
        return PERSON
    is_it = anaphor.pronoun and anaphor.pronoun.person == "it" and anaphor.type == ORGANIZATION
    return ORGANIZATION if is_it and cue_for(tokens, anaphor) == "organization" else None


def _may_be(tokens: Tokens, model: Model, cluster: Cluster, wanted: str, anaphor: Mention) -> bool:
    if cluster.type in (wanted, None) or not cluster.names:
        return False
    if cluster.place or cluster.groups or cluster.pronoun or cluster.gender:
        return False
    name = cluster.names[0]
    words = parse_name(name.text).words
    is_given_name = words[0] in model.female_percent
    if wanted == PERSON:
        share = model.female_share(words)
        agrees = share > 0.1 if tokens.lowers[anaphor.start] in ("she", "her") else share < 0.9
        return is_given_name and agrees and len(words) in (2, 3)
    if cluster.type == PERSON:
        is_personal = (is_given_name and len(words) > 1) or read_title(tokens, name.start).word
        return not is_personal
    is_located = name.role == OBLIQUE and tokens.lowers[name.start - 1] in GRAMMAR["locative"]
    return wanted == GPE or not is_located
