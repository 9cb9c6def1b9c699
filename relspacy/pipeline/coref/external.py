"""Takes over the clusters that another co-reference component left in `doc.spans`."""

from bisect import bisect_left
from collections import Counter

from spacy.tokens import Doc, Span

from relspacy.annotation.records import KINDS
from relspacy.pipeline.coref.state import Cluster, Mention
from relspacy.pipeline.mentions.labels import type_of
from relspacy.pipeline.mentions.tokens import LONGEST_PHRASE, PLAIN, POSSESSIVE, Tokens


def adopt_clusters(doc: Doc, prefix: str, tokens: Tokens, mentions: list[Mention]) -> None:
    """Put the mentions that head each group's spans into one cluster."""
    groups = [group for key, group in doc.spans.items() if key.startswith(prefix)]
    starts = [mention.start for mention in mentions] if groups else []
    for group in groups:
        heads = (_head(tokens, mentions, starts, span) for span in group)
        members = [mention for mention in heads if mention and not mention.cluster]
        telling = min((mention.kind for mention in members), key=KINDS.index, default=None)
        labels = Counter(mention.label for mention in members if mention.kind == telling)
        if labels:
            label = labels.most_common(1)[0][0]
            plural = any(mention.noun and mention.noun.plural for mention in members)
            cluster = Cluster(label, type_of(label), plural=plural)
            for mention in members:
                mention.cluster = cluster


def _head(tokens: Tokens, mentions: list[Mention], starts: list[int], span: Span) -> Mention | None:
    """The mention that a phrase is about: neither of "Ana's car" or "Ana and Odd"."""
    start, end = tokens.covering(span.start_char, span.end_char)
    first = bisect_left(starts, start)
    inside = [m for m in mentions[first : first + LONGEST_PHRASE] if m.end <= end]
    for mention in reversed(inside):
        if mention.phrase <= start:
            rest = tokens.tags[mention.end : end][:2]
            owns = rest and (
                mention.pronoun or rest[0] == PLAIN or (rest[0] == POSSESSIVE and rest[1:])
            )
            return None if owns or (rest and tokens.lowers[mention.end] == "and") else mention
    return None
