"""Short texts with relations that must and must not be found.

A line of the file is {"kind": ..., "text": ..., "want": [[head, label, tail]], "never": [...]}.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import srsly

import relspacy
from relspacy.annotation.views import Entity, Relation

SYMMETRIC = ("near", "social", "*")


def is_found(triple: Sequence[str], relations: Sequence[Relation]) -> bool:
    """A name matches an entity if one of its mentions contains it. `*` is any label."""
    head, label, tail = triple
    orders = [(head, tail), (tail, head)] if label in SYMMETRIC else [(head, tail)]
    return any(
        label in (relation.label, "*")
        and _is_named(relation.head, first)
        and _is_named(relation.tail, second)
        for relation in relations
        for first, second in orders
    )


def passes(probe: dict[str, Any], relations: Sequence[Relation]) -> bool:
    wanted = all(is_found(triple, relations) for triple in probe["want"])
    return wanted and not any(is_found(triple, relations) for triple in probe["never"])


def _is_named(entity: Entity, name: str) -> bool:
    return any(name in mention.text for mention in entity.mentions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("probes", type=Path, help="a JSONL file of probes")
    parser.add_argument("--front-end", help="a spaCy pipeline, in place of the bundled ner")
    parser.add_argument("--kinds", action="store_true", help="also count the failures by kind")
    arguments = parser.parse_args()
    probes = list(srsly.read_jsonl(arguments.probes))
    nlp = relspacy.load(arguments.front_end)
    failed = Counter(p["kind"] for p in probes if not passes(p, nlp(p["text"])._.relations))
    print(f"{len(probes) - failed.total()} of {len(probes)} probes pass.")
    if arguments.kinds:
        for kind, count in failed.most_common():
            print(f"{kind}: {count} of {sum(p['kind'] == kind for p in probes)} fail")


if __name__ == "__main__":
    main()
