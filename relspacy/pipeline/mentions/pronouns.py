"""Personal and possessive pronouns that may stand for an entity."""

from collections.abc import Iterator

from relspacy.pipeline.mentions.labels import ORGANIZATION, PERSON
from relspacy.pipeline.mentions.lexicon import GRAMMAR, PRONOUNS
from relspacy.pipeline.mentions.tokens import NAMED, PLAIN, PRONOUN, Tokens, positions


def find_pronouns(tokens: Tokens) -> Iterator[tuple[int, str]]:
    """Each pronoun's position, and its likeliest type until co-reference tells."""
    lowers, tags = tokens.lowers, tokens.tags
    for i in positions(tags, PRONOUN):
        word = lowers[i]
        if word not in PRONOUNS or word == "mine":  # More often the noun.
            continue
        if word == "it" and not GRAMMAR["empty it"].isdisjoint(lowers[i + 1 : i + 4]):
            continue
        if word == "i" and tags[i - 1] in (NAMED, PLAIN) and tokens.texts[i - 1].istitle():
            continue  # "World War I"
        yield i, ORGANIZATION if PRONOUNS[word].person == "it" else PERSON
