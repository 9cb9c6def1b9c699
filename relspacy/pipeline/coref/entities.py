"""Turns clusters into entities, leaving out those too vague to take part in a relation."""

from collections import defaultdict
from typing import Any

from relspacy.pipeline.coref.people import read_title
from relspacy.pipeline.coref.state import SUBJECTS, Cluster, Mention
from relspacy.pipeline.mentions.labels import GPE, LOCATION, PERSON
from relspacy.pipeline.mentions.lexicon import GRAMMAR, NATIONALITIES, Noun, spelling
from relspacy.pipeline.mentions.nominals import RELATIONAL
from relspacy.pipeline.mentions.tokens import Tokens


def to_entity_rows(tokens: Tokens, mentions: list[Mention]) -> tuple[tuple[Any, ...], ...]:
    """As the store keeps them, in the order of their first mentions."""
    clusters: dict[Cluster, list[Mention]] = defaultdict(list)
    for mention in mentions:
        if mention.cluster:
            clusters[mention.cluster].append(mention)
    rows: list[tuple[Any, ...]] = []
    for cluster, members in clusters.items():
        if (
            name := _proper_name(tokens, cluster)
            if cluster.names
            else _description(tokens, members)
        ):
            records = tuple([(m.start_char, m.end_char, m.kind, m.score) for m in members])
            rows.append((f"e{len(rows) + 1}", cluster.label, records, name))
    return tuple(rows)


def _proper_name(tokens: Tokens, cluster: Cluster) -> str:
    """The longest name. A country known only by its nationality word takes its usual one."""
    names = cluster.names
    if cluster.place:
        written = [m.text for m in names if spelling(m.text) not in NATIONALITIES]
        usual = cluster.place.name
        return usual if not written or usual in written else written[0]
    # A dateline or a headline may be in capitals.
    best = max(names, key=lambda m: (len(m.text), not m.text.isupper())) if names[1:] else names[0]
    if cluster.type == PERSON and " " not in best.text and read_title(tokens, best.start).gender:
        return tokens.text(best.start - 1 - (tokens.lowers[best.start - 1] == "."), best.end)
    return best.text


def _description(tokens: Tokens, members: list[Mention]) -> str | None:
    """The name of an entity that has no proper one, or `None` if it is too vague to keep."""
    for mention in members:
        if mention.noun and _is_specific(mention, mention.noun, len(members)):
            return tokens.text(mention.phrase, mention.end)
    return None


def _is_specific(nominal: Mention, noun: Noun, mention_count: int) -> bool:
    if noun.type != PERSON and (
        noun.type in (GPE, LOCATION) or noun.plural or noun.singular in GRAMMAR["premises"]
    ):
        return False
    anchor = nominal.owner or nominal.complement
    if anchor and anchor.cluster:
        # An organization's "parent" or "rival" is no person.
        return anchor.cluster.type == PERSON or noun.group not in RELATIONAL
    if noun.plural:
        return False
    return mention_count > 1 or (noun.type == PERSON and nominal.role in SUBJECTS)
