"""`relspacy.explain`: why two entities of a Doc were, or were not, found related."""

from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc

from relspacy.annotation.extensions import get_entities
from relspacy.annotation.views import Entity
from relspacy.errors import RelspacyError
from relspacy.features.batch import Batch
from relspacy.pipeline.loading import find_classifier
from relspacy.pipeline.relations.explanation import Explanation, explain_pair


def explain(
    nlp: Language, doc: Doc | str, one: Entity | str, other: Entity | str, label: str | None = None
) -> Explanation:
    """Explain the verdict on a pair's likeliest label, or on `label`.

    `doc` is a text, or a Doc that `nlp` has processed. Name an entity by any mention, or by its id.
    """
    classifier = find_classifier(nlp)
    if label is not None and label not in classifier.labels:
        raise RelspacyError(
            f"The model has no label {label!r}, only {', '.join(classifier.labels)}."
        )
    doc = nlp(doc) if isinstance(doc, str) else doc
    entities = get_entities(doc)
    first, second = (_find_entity(entities, wanted) for wanted in (one, other))
    if first == second:
        raise RelspacyError(f"{str(one)!r} and {str(other)!r} were taken to be one entity.")
    model = classifier.trained_model
    found = explain_pair(
        model,
        model.encoder.candidates(Batch([doc])),
        (first, second),
        None if label is None else classifier.labels.index(label),
        classifier.threshold,
    )
    if found is None:
        reach = (
            f"lie within {classifier.window} sentences" if classifier.window else "share a sentence"
        )
        raise RelspacyError(
            f"The model does not weigh {entities[first]!r} and {entities[second]!r}: a pair must "
            f"{reach}, and have types that {label or 'some label'} joins in its corpus."
        )
    names = {entity.id: entity.name for entity in entities}
    return replace(found, head=names[found.head], tail=names[found.tail])


def _find_entity(entities: tuple[Entity, ...], wanted: Entity | str) -> int:
    key = wanted.id if isinstance(wanted, Entity) else wanted
    text = " ".join(key.casefold().split())
    spellings = [
        {" ".join(str(x).casefold().split()) for x in (entity, *entity.mentions)}
        for entity in entities
    ]
    matches = (
        [number for number, entity in enumerate(entities) if entity.id == key]
        or [number for number, found in enumerate(spellings) if text in found]
        or [n for n, found in enumerate(spellings) if any(f" {text} " in f" {x} " for x in found)]
    )
    if len(matches) == 1:
        return matches[0]
    listed = [entities[number] for number in matches] or entities[:20]
    choices = ", ".join(f"{entity.name} ({entity.id})" for entity in listed) or "none"
    cause = "Several entities match" if matches else "No entity matches"
    raise RelspacyError(f"{cause} {key!r}. The entities are: {choices}.")
