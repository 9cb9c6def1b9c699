"""Gives a trained pipeline its `ner`: the bundled one under the corpus's types, or a new one."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from relspacy.annotation import store
from relspacy.annotation.records import NAME
from relspacy.errors import RelspacyError
from relspacy.pipeline.bundled_ner import TYPES, load_ner
from relspacy.pipeline.mentions.labels import LOCATION, PLACE_TYPES, type_of
from relspacy.training import ner_tagging
from relspacy.training.ner_tagging import Name, Passage

_READERS_OF_NAMES = ("relspacy_mentions", "relspacy_coref", "relation_classifier")
_PASSAGE_WORDS = 400
_SAMPLE_WORDS = 50_000  # How much of a corpus the bundled `ner` is tried on.
_LEAST_AGREEMENT = 0.7
# A fit reads the corpus this often, but takes no fewer or more steps than these.
_EPOCHS, _FEWEST_STEPS, _MOST_STEPS, _BATCH_WORDS = 25, 150, 6000, 1000
_SHORT_FITS, _LEARNT_F1 = (5, 15, 50), 99

Agreement = dict[str, Counter[str | None]]


def map_bundled_types(docs: Sequence[Doc]) -> dict[str, str] | None:
    """The corpus's type for each bundled type, or None if the bundled `ner` cannot serve.

    A type such as PER or Organisation is mapped by its name. One such as City is mapped if the
    bundled `ner` finds most of its mentions, and little else, under one of its own types.
    """
    labels = sorted({entity.label for doc in docs for entity in store.read_entities(doc)})
    if not labels or any(doc.lang_ != "en" for doc in docs):
        return None
    bundled = load_ner()
    passages = _passages(bundled, docs)
    found_as, annotated_as = _agreement(bundled, passages)
    mapping: dict[str, str] = {}
    for label in labels:
        if (bundled_type := type_of(label)) is None:
            bundled_type = _mostly(found_as[label])
            if bundled_type is None or _mostly(annotated_as[bundled_type]) != label:
                return None
        if mapping.setdefault(bundled_type, label) != label:
            return None
    if LOCATION in mapping:  # A schema with one type of place means it to cover all three.
        mapping = dict.fromkeys(PLACE_TYPES, mapping[LOCATION]) | mapping
    right = sum(annotated_as[bundled_type][label] for bundled_type, label in mapping.items())
    if right < _LEAST_AGREEMENT * sum(votes.total() for votes in found_as.values()):
        return None
    return {
        bundled_type: mapping[bundled_type] for bundled_type in TYPES if bundled_type in mapping
    }


def fit_ner(nlp: Language, docs: Sequence[Doc]) -> None:
    """Add an `ner` fitted to the Docs' names. An English one starts from the bundled `ner`."""
    passages = _passages(nlp, docs)
    types = sorted({name.types[0] for passage in passages for name in passage.names})
    if not types:
        raise RelspacyError("The corpus has no entities to fit an ner to. Use --ner none.")
    words = sum(len(passage.words) for passage in passages)
    print(f"Fitting an ner to {words:,} words. To skip this, use --ner none.", file=sys.stderr)
    learnt = sum(len(passage.names) for passage in passages)
    if left_out := sum(len({span[:2] for span in spans}) for spans in _spans(docs)) - learnt:
        print(f"It leaves out {left_out:,} mentions that overlap a longer one.", file=sys.stderr)
    readers = (n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory in _READERS_OF_NAMES)
    ner = ner_tagging.add_ner(nlp, types, before=next(readers, None))
    steps = min(max(_EPOCHS * words // _BATCH_WORDS, _FEWEST_STEPS), _MOST_STEPS)
    batch_words = min(_BATCH_WORDS, _EPOCHS * words // _FEWEST_STEPS + 100)
    if nlp.lang == "en":
        _start_from_bundled(ner, passages)
    # On a tiny corpus a long fit forgets what the bundled `ner` knew. So take the shortest that
    # learns it, with an epsilon that slows Adam down once the gradients are small.
    gentle = nlp.lang == "en" and steps == _FEWEST_STEPS
    start = ner.model.to_bytes()
    for attempt in (*_SHORT_FITS, steps) if gentle else (steps,):
        ner.model.from_bytes(start)
        batches = ner_tagging.batched(ner_tagging.endlessly(passages), batch_words)
        ner_tagging.fit_tagger(
            ner,
            batches,
            steps=attempt,
            learn_rate=0.003,
            dropout=0.2,
            epsilon=2e-3 if gentle else 1e-8,
        )
        if attempt < steps and ner_tagging.name_f1(ner, passages) >= _LEARNT_F1:
            break


def _spans(docs: Sequence[Doc]) -> Iterator[list[tuple[int, int, tuple[str, ...]]]]:
    """Each Doc's names. Of a type that has none, such as a corpus of nouns, every mention."""
    entities = [store.read_entities(doc) for doc in docs]
    named = {
        e.label for found in entities for e in found if any(m.kind == NAME for m in e.mentions)
    }
    for found in entities:
        yield [
            (mention.start, mention.end, (entity.label,))
            for entity in found
            for mention in entity.mentions
            if mention.kind == NAME or entity.label not in named
        ]


def _passages(nlp: Language, docs: Sequence[Doc]) -> list[Passage]:
    """The annotated Docs in pieces, in the tokens that the pipeline will make of plain text."""
    return [
        piece
        for doc, spans in zip(docs, _spans(docs), strict=True)
        if store.has_entities(doc)
        for piece in _pieces(ner_tagging.passage_of(nlp.tokenizer(doc.text), spans))
    ]


def _pieces(passage: Passage) -> Iterator[Passage]:
    start, remaining = 0, passage.names[::-1]
    while start < len(passage.words):
        end, names = start + _PASSAGE_WORDS, []
        while remaining and remaining[-1].start < end:
            name = remaining.pop()
            names.append(Name(name.start - start, name.end - start, name.types))
            end = max(end, name.end)
        yield Passage(passage.words[start:end], names)
        start = end


def _agreement(bundled: Language, passages: list[Passage]) -> tuple[Agreement, Agreement]:
    """What the bundled `ner` calls each corpus type's names, and what the corpus calls its names.

    Names agree if they overlap. None counts those that the other side lacks.
    """
    found_as: Agreement = defaultdict(Counter)
    annotated_as: Agreement = defaultdict(Counter)
    sample = passages[:: 1 + sum(len(passage.words) for passage in passages) // _SAMPLE_WORDS]
    docs = bundled.pipe(Doc(bundled.vocab, passage.words) for passage in sample)
    for passage, doc in zip(sample, docs, strict=True):
        matched: set[int] = set()
        for start, end, (label,) in passage.names:
            span = doc[start:end]
            token = next((token for token in reversed(span) if token.ent_type), None)
            matched.update(range(start, end))
            if token is not None:
                found_as[label][token.ent_type_] += 1
                annotated_as[token.ent_type_][label] += 1
            # Formats that give no kinds call "she" and "the firm" names. Others find those.
            elif not (type_of(label) and (span.text.islower() or span[0].is_stop)):
                found_as[label][None] += 1
        for ent in doc.ents:
            annotated_as[ent.label_][None] += matched.isdisjoint(range(ent.start, ent.end))
    return found_as, annotated_as


def _mostly(votes: Counter[str | None]) -> str | None:
    enough = max(1, _LEAST_AGREEMENT * votes.total())
    return next((label for label, count in votes.items() if count >= enough), None)


def _start_from_bundled(ner: Any, passages: list[Passage]) -> None:
    """Take its encoder, and for each type like one of its own, what it knows of that type."""
    bundled = load_ner()
    teacher = bundled.get_pipe("ner")
    ner_tagging.encoder_of(ner).from_bytes(ner_tagging.encoder_of(teacher).to_bytes())
    found_as, _ = _agreement(bundled, passages)
    known = ner_tagging.move_scorer(teacher).get_param("W")
    known = dict(zip(ner_tagging.moves_of(teacher), known, strict=True))
    weights = ner_tagging.move_scorer(ner).get_param("W")
    for row, move in enumerate(ner_tagging.moves_of(ner)):
        tag, _, label = move.partition("-")
        like = f"{tag}-{_mostly(found_as[label]) or type_of(label)}" if label else move
        # A new type starts a little less likely than "no name", wherever that is likely.
        weights[row] = known.get(like, 0.7 * known["O"])
