"""What speaks for each entity that a pronoun or a nominal may mean, and for none of them."""

from bisect import bisect

from relspacy.pipeline.coref.memory import Memory
from relspacy.pipeline.coref.model import Feature
from relspacy.pipeline.coref.state import GENDERS, SUBJECT, SUBJECTS, Cluster, Mention
from relspacy.pipeline.mentions import tokens as pos
from relspacy.pipeline.mentions.lexicon import GRAMMAR, Noun
from relspacy.pipeline.mentions.tokens import LONGEST_PHRASE, Tokens

_GAPS = (2, 4, 8, 16, 32, 64, 128)
_COUNTS = (2, 3, 5, 9)
_AGREEMENTS = (0.15, 0.35, 0.65, 0.85, 0.96)
_DISAGREEMENT_STEPS = [("agreement below", step) for step in _AGREEMENTS]
_LAGS = (0.15, 0.3, 0.45, 0.7)
_LAG_STEPS = [("lag", step) for step in _LAGS]
_CLAUSE_BREAKS = frozenset({pos.SUBORDINATOR, pos.COMMA, pos.CONJUNCTION, pos.QUOTE})


def describe_choices(
    tokens: Tokens,
    anaphor: Mention,
    candidates: list[Cluster],
    memory: Memory,
    coming: Cluster | None,
) -> list[list[Feature]]:
    """A row of features for each candidate, the most recent first, and a last row for none.

    `coming` is the subject of the anaphor's sentence, if it follows the anaphor.
    """
    noun, pronoun = anaphor.noun, anaphor.pronoun
    form = pronoun.case if pronoun else _nominal_form(tokens, anaphor)
    form = "possessive" if form == "reflexive" else form  # Too rare to learn apart.
    quoted = anaphor.quotation is not None
    rows = _salience(tokens, anaphor, form, candidates, memory, coming)
    none: list[Feature] = [
        ("none", form),
        ("none, role", anaphor.role, quoted),
        ("none, word", noun.singular if noun else tokens.lowers[anaphor.end]),
        ("none, next", tokens.tags[anaphor.end], form),
    ]
    if gender := (noun.gender if noun else pronoun and GENDERS.get(pronoun.person)):
        _add_gender(rows, candidates, gender)
    if noun:
        _add_fit(rows, candidates, anaphor, noun, form)
    elif gender:
        for row, cluster in zip(rows, candidates, strict=True):
            silence = min(anaphor.sentence - cluster.spoke_in, 3)
            row.append(("spoke", silence, anaphor.speaks, quoted))
    else:
        cue = cue_for(tokens, anaphor)
        _add_rivals(rows, candidates, tokens, anaphor, cue)
        none.append(("none, cue", cue))
        if subject := anaphor.subject:
            around = tokens.lowers[subject.phrase - 1 : subject.end + 1]
            none.append(("none, joint subject", "and" in around))
    return [*rows, none]


def _salience(
    tokens: Tokens,
    anaphor: Mention,
    form: str,
    candidates: list[Cluster],
    memory: Memory,
    coming: Cluster | None,
) -> list[list[Feature]]:
    subject, quoted = anaphor.subject, anaphor.quotation is not None
    rows = []
    for rank, cluster in enumerate(candidates):
        last = cluster.last or cluster.names[0]
        distance = anaphor.sentence - last.sentence if cluster.last else -1
        nearness = distance if distance < 2 else 2
        row: list[Feature] = [
            ("distance", distance if distance < 4 else 4),
            ("role", nearness, cluster.role),
            ("form", form, nearness, cluster.role in SUBJECTS),
            ("rank", rank, nearness == 0),
            ("gap", bisect(_GAPS, anaphor.start - last.end), form == "possessive"),
            ("count", bisect(_COUNTS, cluster.count)),
            ("kind", last.kind, not cluster.names, cluster.pronoun is None),
            ("quoted", quoted, last.quotation is None, anaphor.speaks),
        ]
        if subject and subject.cluster is cluster:
            separation = _separation(tokens, subject, anaphor)
            row += ("last subject", form, separation), ("last subject", anaphor.role, nearness)
        elif subject and not distance and cluster.role == SUBJECT:
            row.append(("main subject", form, anaphor.owned is not None))
        if cluster is coming:
            row.append(("coming", quoted, form))
        if cluster is memory.lead:
            row.append(("lead", quoted))
        rows.append(row)
    return rows


def _add_gender(rows: list[list[Feature]], candidates: list[Cluster], gender: str) -> None:
    """Each step of agreement, and of lagging behind the best candidate's, adds its own weight."""
    agreements = [cluster.agreement(gender) for cluster in candidates]
    best = max(agreements)
    for row, agreement in zip(rows, agreements, strict=True):
        row += _DISAGREEMENT_STEPS[bisect(_AGREEMENTS, agreement) :]
        row += _LAG_STEPS[: bisect(_LAGS, best - agreement)]
        if agreement < _AGREEMENTS[-2] and best > _AGREEMENTS[-1]:
            row.append(("lag", "behind a sure one", len(candidates) == 2))


def _add_fit(
    rows: list[list[Feature]], candidates: list[Cluster], anaphor: Mention, noun: Noun, form: str
) -> None:
    """Whether the same noun, or one of its group, has described each candidate."""
    for row, cluster in zip(rows, candidates, strict=True):
        if noun.singular in cluster.nouns:
            fit = "noun"
        elif noun.group in cluster.groups:
            fit = "group"
        else:
            fit = "other" if cluster.groups and cluster.groups != ("any",) else "unknown"
        is_near = cluster.last is not None and anaphor.sentence - cluster.last.sentence < 2
        row += (
            ("fit", fit, noun.group),
            ("fit and form", fit, form),
            ("fit and distance", fit, is_near),
            ("same type", cluster.type == noun.type, fit, noun.plural),
        )


def _add_rivals(
    rows: list[list[Feature]],
    candidates: list[Cluster],
    tokens: Tokens,
    anaphor: Mention,
    cue: str | None,
) -> None:
    """An "it" or a "they" often means a thing that is no entity: "Orbix made a phone. It sold."."""
    for row, cluster in zip(rows, candidates, strict=True):
        start = max(cluster.last.end if cluster.last else 0, anaphor.start - 3 * LONGEST_PHRASE)
        between = tokens.lowers[start : anaphor.start]
        is_new = "a" in between or "an" in between
        row += (
            ("type", cluster.type, cluster.plural, cue),
            ("rival", is_new, "the" in between, cluster.role in SUBJECTS),
            ("rival and cue", is_new, cue, anaphor.role in SUBJECTS),
        )


def _nominal_form(tokens: Tokens, mention: Mention) -> str:
    after = tokens.lowers[mention.end]
    if mention.complement or after in ("of", "that", "who", "whose", "where"):
        return "restricted"
    if mention.owner:
        return "owned"
    return "modified" if mention.end - mention.phrase > 2 else "bare"


def cue_for(tokens: Tokens, mention: Mention) -> str | None:
    """Whether the verb, or the next few words, suit an organization or a place."""
    if mention.pronoun and mention.pronoun.case == "object":
        is_taken = tokens.lowers[mention.start - 1] in GRAMMAR["organization as object"]
        return "organization" if is_taken else "object"
    for word in tokens.lowers[mention.end : mention.end + 4]:
        if word in GRAMMAR["organization verb"]:
            return "organization"
        if word in GRAMMAR["place verb"]:
            return "place"
        if not word:
            break
    return None


def _separation(tokens: Tokens, subject: Mention, mention: Mention) -> str:
    """An object is seldom its own clause's subject: "Aas hired her" is two people."""
    if subject.sentence != mention.sentence:
        return "sentence"
    if mention.start - subject.end > LONGEST_PHRASE:
        return "far"
    between = tokens.tags[subject.end : mention.phrase]
    if not _CLAUSE_BREAKS.isdisjoint(between):
        return "clause"
    return "speech" if subject.speaks else "none"
