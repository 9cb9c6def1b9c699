"""The components that find mentions and group them."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc


@Language.factory(
    "relspacy_mentions",
    default_config={"label_map": None, "spans_key": None, "nominals": True, "pronouns": True},
    assigns=["doc._.entities"],
)
def make_mentions(
    nlp: Language,
    name: str,
    label_map: dict[str, str | None] | None,
    spans_key: str | None,
    nominals: bool,
    pronouns: bool,
) -> Callable[[Doc], Doc]:
    from relspacy.pipeline.mentions.component import MentionFinder

    return MentionFinder(
        english=nlp.lang == "en",
        label_map=label_map,
        spans_key=spans_key,
        nominals=nominals,
        pronouns=pronouns,
    )


@Language.factory(
    "relspacy_coref",
    default_config={"threshold": 0.55, "clusters_prefix": "coref_clusters_"},
    requires=["doc._.entities"],
    assigns=["doc._.entities"],
)
def make_coref(
    nlp: Language, name: str, threshold: float, clusters_prefix: str | None
) -> Callable[[Doc], Doc]:
    from relspacy.pipeline.coref.component import CorefResolver

    return CorefResolver(threshold=threshold, clusters_prefix=clusters_prefix)
