"""Accepted claims as each Doc's relation records."""

from relspacy.annotation.records import Offsets, RelationRecord, Triple
from relspacy.features.batch import Batch
from relspacy.pipeline.relations.model import Decisions, RelationModel

# A further sentence is evidence if it is nearly as convincing as the best one.
_EVIDENCE_SHARE = 0.7


def to_records(
    model: RelationModel, batch: Batch, decisions: Decisions
) -> list[list[RelationRecord]]:
    """In the order in which the text gives their best evidence."""
    schema, ids, (claims, _, premises) = model.encoder.schema, batch.entity_ids, decisions.weighed
    best, readings = claims.best, claims.readings
    accepted = decisions.accepted.nonzero()[0]
    accepted = accepted[(best.first[accepted] << 32 | best.second[accepted]).argsort(kind="stable")]
    edges = batch.sentence_edges
    starts, ends = batch.char_start[edges[:-1]].tolist(), batch.char_end[edges[1:] - 1].tolist()
    firsts, seconds = (
        batch.sentence[readings.first].tolist(),
        batch.sentence[readings.second].tolist(),
    )
    probabilities, reading_edges = readings.probability.tolist(), claims.edges.tolist()
    heads, labels, tails = best.head.tolist(), best.label.tolist(), best.tail.tolist()
    subtypes = [*(model.subtypes.names if model.subtypes else ()), None]
    symmetric = schema.symmetric.tolist()

    def triple(claim: int) -> Triple:
        return ids[heads[claim]], schema.labels[labels[claim]], ids[tails[claim]]

    def evidence(sources: list[int]) -> tuple[Offsets, ...]:
        sentences: dict[int, None] = {}
        for claim in sources:
            least = _EVIDENCE_SHARE * probabilities[reading_edges[claim]]
            for reading in range(reading_edges[claim], reading_edges[claim + 1]):
                if probabilities[reading] >= least:
                    sentences[firsts[reading]] = sentences[seconds[reading]] = None
        return tuple([(starts[sentence], ends[sentence]) for sentence in sentences])

    found: list[list[RelationRecord]] = [[] for _ in batch.docs]
    for claim, doc, subtype, score, is_inferred, grounds in zip(
        accepted.tolist(),
        batch.entity_doc[best.head[accepted]].tolist(),
        claims.subtypes()[accepted].tolist(),
        decisions.score[accepted].round(4).tolist(),
        decisions.inferred[accepted].tolist(),
        premises[:, accepted].T.tolist(),
        strict=True,
    ):
        grounds = list(dict.fromkeys(grounds)) if is_inferred else []
        found[doc].append(
            RelationRecord(
                *triple(claim),
                subtypes[subtype],
                score,
                evidence(grounds or [claim]),
                symmetric[labels[claim]],
                tuple(map(triple, grounds)),
            )
        )
    return found
