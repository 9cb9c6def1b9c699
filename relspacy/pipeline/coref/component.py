"""The `relspacy_coref` component."""

from spacy.tokens import Doc

from relspacy.annotation import store
from relspacy.annotation.records import NAME
from relspacy.errors import RelspacyError
from relspacy.pipeline.coref.anaphora import Chooser, Ranker, resolve_anaphors
from relspacy.pipeline.coref.apposition import describe_names, link_appositions
from relspacy.pipeline.coref.entities import to_entity_rows
from relspacy.pipeline.coref.external import adopt_clusters
from relspacy.pipeline.coref.model import Model, bundled_model
from relspacy.pipeline.coref.names import group_names
from relspacy.pipeline.coref.quotations import find_quotations, mark_quoted, resolve_first_person
from relspacy.pipeline.coref.reading import read_mentions
from relspacy.pipeline.mentions.tokens import read_tokens

# Above one half, as a wrong merge costs more than a missed one.
DEFAULT_THRESHOLD = 0.55


class CorefResolver:
    """Groups the mentions that `relspacy_mentions` found, and scores each one's membership.

    Names are grouped by spelling and appositions by their wording. A learned ranker resolves
    the other nominals and the pronouns, where its probability reaches `threshold`.
    """

    def __init__(
        self,
        *,
        threshold: float = DEFAULT_THRESHOLD,
        clusters_prefix: str | None = "coref_clusters_",
        model: Model | None = None,
    ) -> None:
        if not 0 <= threshold <= 1:
            raise RelspacyError(f"relspacy_coref's threshold must be from 0 to 1, not {threshold}.")
        self.clusters_prefix = clusters_prefix
        self.model = model or bundled_model()
        self.choose: Chooser = Ranker(self.model, threshold).choose

    def __call__(self, doc: Doc) -> Doc:
        if store.has_given_entities(doc):
            return doc
        if not store.has_entities(doc):
            raise RelspacyError("relspacy_coref has no mentions. Add relspacy_mentions before it.")
        rows = store.entity_rows(doc)
        if not rows:
            return doc
        tokens = read_tokens(doc)
        quotations = find_quotations(tokens)
        mentions = read_mentions(tokens, rows)
        if quotations:
            mark_quoted(mentions, quotations)
        if self.clusters_prefix:
            adopt_clusters(doc, self.clusters_prefix, tokens, mentions)
        link_appositions(tokens, mentions)
        group_names(tokens, [mention for mention in mentions if mention.kind == NAME], self.model)
        describe_names(tokens, mentions)
        resolve_anaphors(tokens, mentions, self.model, self.choose)
        if quotations:
            resolve_first_person(tokens, mentions, quotations)
        store.write_entity_rows(doc, to_entity_rows(tokens, mentions), given=False)
        return doc
