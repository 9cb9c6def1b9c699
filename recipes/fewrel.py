"""FewRel's validation sentences as Records. Each has one judged pair, and none is negative."""

from itertools import accumulate
from pathlib import Path
from typing import Any

import srsly

from recipes import facts
from relspacy.formats import Record
from relspacy.pipeline.mentions.labels import FACILITY
from relspacy.pipeline.mentions.lexicon import PLACES, spelling

# "Part of" (P361) is left out: most of its sentences are about songs, episodes and eras.
# So is the one sentence that Re-DocRED's test set shares, which is under "military rank".
MEANINGS = {
    "P25": facts.CHILD,
    "P26": facts.SPOUSE,
    "P40": facts.CHILD,
    "P177": facts.BY_WATER._replace(head_type=FACILITY),
    "P206": facts.BY_WATER,
    "P463": facts.MEMBER,
}


def read(corpora: Path) -> list[Record]:
    rows = srsly.read_json(corpora / "fewrel" / "val_wiki.json")
    return [
        _record(f"fewrel-{relation}-{number}", row, meaning)
        for relation, meaning in MEANINGS.items()
        for number, row in enumerate(rows[relation], 1)
        if not _is_member_state(row, meaning)
    ]


def _is_member_state(row: dict[str, Any], meaning: facts.Meaning) -> bool:
    return meaning == facts.MEMBER and spelling(row["h"][0]) in PLACES


def _record(record_id: str, row: dict[str, Any], meaning: facts.Meaning) -> Record:
    words = row["tokens"]
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    spans = {
        side: [(starts[run[0]], starts[run[-1] + 1] - 1) for run in row[side[0]][2]]
        for side in ("head", "tail")
    }
    pairs = [("head", "tail")]
    return facts.fact_record(" ".join(words), record_id, spans, meaning, pairs, exhaustive=False)
