"""What speaks for each entity that a pronoun or a nominal may mean, and for none of them."""

from bisect import bisect

from relspacy.pipeline.coref.model import Feature, Model
from relspacy.pipeline.coref.state import SUBJECTS, Cluster, Mention
from relspacy.pipeline.mentions import tokens as pos
from relspacy.pipeline.mentions.lexicon import GRAMMAR
from relspacy.pipeline.mentions.tokens import LONGEST_PHRASE, Tokens

_GAPS = (2, 4, 8, 16, 32, 64, 128)
_COUNTS = (2, 3, 5, 9)
_AGREEMENTS = (0.04, 0.15, 0.35, 0.65, 0.85, 0.96)
_CLAUSE_BREAKS = frozenset({pos.SUBORDINATOR, pos.COMMA, pos.CONJUNCTION, pos.QUOTE})


def describe_choices(
    tokens: Tokens,
    model: Model,
    mention: Mention,
    candidates: list[Cluster],
    subject: Mention | None,
) -> list[list[Feature]]:
    """A row of features for each candidate, the most recent first, and a last row for none.

    `subject` is the last mention before this one that was the subject of a clause.
    """
    noun, pronoun = mention.noun, mention.pronoun
    form = pronoun.case if pronoun else _nominal_form(tokens, mention)
    gender = (
        noun.gender
        if noun
        else {"he": "male", "she": "female"}.get((pronoun and pronoun.person) or "")
    )
    cue = _cue(tokens, mention)
    quoted = mention.quotation is not None
    rows = []
    for rank, cluster in enumerate(candidates):
        last = cluster.last or cluster.names[0]
        distance = min(mention.sentence - last.sentence, 4)
        role = cluster.role
        if last.start > mention.start or not cluster.last:
            distance, role = -1, last.role
        nearness = min(distance, 2)
        row: list[Feature] = [
            ("distance", distance),
            ("role", nearness, role),
            ("form", form, nearness, role in SUBJECTS),
            ("rank", min(rank, 3), nearness == 0),
            ("gap", bisect(_GAPS, mention.start - last.end), form == "possessive"),
            ("count", bisect(_COUNTS, cluster.count)),
            ("kind", last.kind, bool(cluster.names)),
            ("type", cluster.type, cluster.plural, cue),
            ("quoted", quoted, last.quotation is not None, mention.speaks),
            ("spoke", min(mention.sentence - cluster.spoke_in, 3), mention.speaks, quoted),
        ]
        if subject and subject.cluster is cluster:
            row.append(("last subject", form, _separation(tokens, subject, mention), mention.role))
        if gender:
            row.append(("gender", _agreement(model, cluster, gender), len(candidates) == 1))
        if pronoun:
            row.append(("pronoun", cluster.pronoun and cluster.pronoun == pronoun.person))
            if nearness < 2 and not gender:
                between = tokens.lowers[max(last.end, mention.start - 40) : mention.start]
                row.append(
                    ("rival", "a" in between or "an" in between, "the" in between, role in SUBJECTS)
                )
        elif noun:
            fit = _fit(cluster, noun.singular, noun.group)
            row.append(("fit", fit, noun.group))
            row.append(("fit and form", fit, form))
            row.append(("fit and distance", fit, nearness))
            row.append(("same type", cluster.type == noun.type, fit))
        rows.append(row)
    rows.append(
        [
            ("none", form),
            ("none, role", mention.role, quoted),
            ("none, cue", cue),
            ("none, word", noun.singular if noun else tokens.lowers[mention.end]),
            ("none, next", tokens.tags[mention.end], form),
        ]
    )
    if pronoun and pronoun.person == "they" and subject:
        rows[-1].append(
            ("none, joint subject", "and" in tokens.lowers[subject.phrase - 1 : subject.end + 1])
        )
    return rows


def _nominal_form(tokens: Tokens, mention: Mention) -> str:
    after = tokens.lowers[mention.end]
    if mention.complement or after in ("of", "that", "who", "whose", "where"):
        return "restricted"
    if mention.owner:
        return "owned"
    return "modified" if mention.end - mention.phrase > 2 else "bare"


def _cue(tokens: Tokens, mention: Mention) -> str | None:
    """Whether the next few words suit an organization or a place."""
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


def _agreement(model: Model, cluster: Cluster, gender: str) -> int | str:
    if cluster.gender or not cluster.given_name:
        return "stated" if cluster.gender else "unknown"
    female = model.female_share(cluster.given_name)
    return bisect(_AGREEMENTS, female if gender == "female" else 1 - female)


def _fit(cluster: Cluster, noun: str, group: str) -> str:
    if noun in cluster.nouns:
        return "noun"
    if group in cluster.groups:
        return "group"
    return "other" if cluster.groups and cluster.groups != {"any"} else "unknown"
