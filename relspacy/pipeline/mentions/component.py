"""The `relspacy_mentions` component."""

from collections.abc import Iterable, Mapping

from spacy.tokens import Doc, Span

from relspacy.annotation import store
from relspacy.annotation.records import NAME, NOMINAL, PRONOUN
from relspacy.errors import RelspacyError
from relspacy.pipeline.mentions.labels import GPE, PERSON, PLACE_TYPES, LabelMap
from relspacy.pipeline.mentions.lexicon import GRAMMAR
from relspacy.pipeline.mentions.names import Found, find_missed, trim
from relspacy.pipeline.mentions.nominals import find_nominals
from relspacy.pipeline.mentions.pronouns import find_pronouns
from relspacy.pipeline.mentions.tokens import Tokens, read_tokens

# Words within these are no mentions: the "French" of "French Open".
_OPAQUE_LABELS = frozenset({"EVENT", "LANGUAGE", "LAW", "WORK_OF_ART"})


class MentionFinder:
    """Makes each name, nominal and pronoun an entity, for `relspacy_coref` to group.

    Names come from `doc.ents`, or from the span group `spans_key`. Only English text gets
    anything more.
    """

    def __init__(
        self,
        *,
        english: bool = True,
        label_map: Mapping[str, str | None] | None = None,
        spans_key: str | None = None,
        nominals: bool = True,
        pronouns: bool = True,
    ) -> None:
        self.label_map = LabelMap(label_map)
        self.spans_key = spans_key
        self.english = english
        self.nominals = nominals and english
        self.pronouns = pronouns and english

    def __call__(self, doc: Doc) -> Doc:
        if store.has_given_entities(doc):
            return doc
        tokens = read_tokens(doc)
        labels = self.label_map.by_type
        found = [(*name, NAME) for name in self._names(tokens, self._spans(doc))]
        if self.nominals:
            people = {end - 1 for _, end, label, _ in found if label == labels.get(PERSON)}
            found += [
                (start, end, labels[noun.type], NOMINAL)
                for start, end, noun in find_nominals(tokens, people)
                if noun.type in labels
            ]
        if self.pronouns:
            found += [
                (i, i + 1, label, PRONOUN)
                for i, entity_type in find_pronouns(tokens)
                if (label := labels.get(entity_type) or self._place_label(tokens.lowers[i]))
            ]
        found.sort()
        offsets, end_char = tokens.offsets, tokens.end_char
        rows = [
            (f"e{number}", label, ((offsets[start], end_char(end), kind, 1.0),), None)
            for number, (start, end, label, kind) in enumerate(found, 1)
        ]
        store.write_entity_rows(doc, tuple(rows), given=False)
        return doc

    def _spans(self, doc: Doc) -> Iterable[Span]:
        if self.spans_key is None:
            # A recogniser or a ruler that found nothing has still marked each token as outside.
            if not doc.has_annotation("ENT_IOB"):
                raise RelspacyError(
                    "This text has no given entities, and the pipeline has nothing that finds "
                    "names. Give the entities, train without `--ner none`, or add an `ner` before "
                    "relspacy_mentions."
                )
            return doc.ents
        if self.spans_key in doc.spans:
            return doc.spans[self.spans_key]
        if len(doc) == 0:
            return ()
        raise RelspacyError(
            f"relspacy_mentions reads doc.spans[{self.spans_key!r}], but this Doc's span groups "
            f"are {sorted(doc.spans)}. Set spans_key to one of them, or to null for doc.ents."
        )

    def _names(self, tokens: Tokens, spans: Iterable[Span]) -> list[Found]:
        labelled = [(span.label_, span) for span in spans]
        self.label_map.warn_of_unknown({label for label, _ in labelled})
        labels: dict[tuple[int, int], str] = {}
        opaque = []
        for source, span in labelled:
            label = self.label_map.targets[source]
            if label or source in _OPAQUE_LABELS:
                start, end = tokens.covering(span.start_char, span.end_char)
                words = tokens.lowers[start:end]
                if not any(words) or (self.english and GRAMMAR["pronoun"].issuperset(words)):
                    continue
                if label:
                    edges = trim(tokens, start, end, label) if self.english else (start, end)
                    labels.setdefault(edges, label)
                else:
                    opaque.append((start, end))
        names = [(start, end, label) for (start, end), label in labels.items()]
        for start, end in (*labels, *opaque):
            tokens.mark_name(start, end)
        if self.english:
            names += find_missed(tokens, names, self.label_map.by_type.get(GPE))
        return names

    def _place_label(self, pronoun: str) -> str | None:
        """The label for "it" in a schema that has places and no organizations."""
        labels = self.label_map.by_type
        places = (labels[entity_type] for entity_type in PLACE_TYPES if entity_type in labels)
        return next(places, None) if pronoun.startswith("it") else None
