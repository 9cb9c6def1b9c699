"""Sets a document's predictions against its gold annotations, as `evaluate` does."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from relspacy.errors import RelspacyError
from relspacy.evaluation.comparison import Comparison, compare
from relspacy.evaluation.unlinked import is_unlinked
from relspacy.formats.record import Record

_GOLD = "\0"  # Keeps the id of a gold entity that was not found apart from predicted ids.


class Judged(NamedTuple):
    record: Record  # The predictions, and the gold entities and relations that they lack.
    verdicts: list[str | None]  # For each relation. None: its annotators did not look for it.
    unfound: set[str]


def judge_all(records: Sequence[Record], gold: Sequence[Record]) -> list[Judged]:
    """Pair the documents by id, or else by their text."""
    annotated = [record for record in gold if record.relations is not None]
    by_id = {record.id: record for record in annotated if record.id}
    by_text = {record.text: record for record in annotated}
    symmetric = {r.label for one in (*records, *gold) for r in one.relations or () if r.symmetric}
    unlinked = is_unlinked(annotated)
    judged = []
    for record in records:
        partner = by_id.get(record.id or "")
        if partner is None or partner.text != record.text:
            partner = by_text.get(record.text, partner)
        if partner is None:
            raise RelspacyError(
                f"No gold document with relations has the id or the text of "
                f"{record.id or record.text[:40]!r}."
            )
        judged.append(_judge(compare(partner, record, symmetric, unlinked=unlinked)))
    return judged


def _judge(comparison: Comparison) -> Judged:
    gold, record = comparison.gold, comparison.predicted
    verdicts = {
        relation: "correct" if fact in comparison.gold_facts else "wrong"
        for fact, relations in comparison.predicted_facts.items()
        for relation in relations
    }
    ids = dict(comparison.found)
    unfound = [e._replace(id=_GOLD + e.id) for e in gold.entities or () if e.id not in ids]
    ids |= {entity.id.removeprefix(_GOLD): entity.id for entity in unfound}
    predicted = record.relations or []
    missed = [
        relation._replace(head=ids[relation.head], tail=ids[relation.tail], score=None)
        for fact, (relation, *_) in comparison.gold_facts.items()
        if fact not in comparison.predicted_facts
    ]
    return Judged(
        replace(
            record, entities=[*(record.entities or ()), *unfound], relations=predicted + missed
        ),
        [*map(verdicts.get, predicted), *["missed"] * len(missed)],
        {entity.id for entity in unfound},
    )
