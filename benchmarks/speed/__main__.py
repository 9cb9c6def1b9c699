"""Times each feature through each interface, beside its peer, in CPU time on one core."""

import argparse
import gc
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from threadpoolctl import threadpool_limits

from benchmarks.speed import commands, given_entities, parts, plain_text, training
from benchmarks.speed.workload import PEER, Workload
from relspacy.display.tables import as_markdown

PARTS = {
    "given-entities": given_entities.tables,
    "plain-text": plain_text.tables,
    "training": training.tables,
    "start": commands.start_tables,
    "commands": commands.tables,
    "sentences": parts.sentence_tables,
    "readers": parts.reader_tables,
}
SLOW_PARTS = {"collection": parts.collection_tables}


def main() -> None:
    known = PARTS | SLOW_PARTS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        default=list(PARTS),
        help=f"{', '.join(PARTS)} (the default), or {', '.join(SLOW_PARTS)}",
    )
    parser.add_argument("--corpora", type=Path, required=True, help="see benchmarks.assets")
    parser.add_argument("--quick", action="store_true", help="a trial, on a tenth of the input")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"{unknown[0]!r} is not one of {', '.join(known)}")
    if not spacy.util.is_package(PEER):
        parser.error(f"the main peer is missing: run `python -m spacy download {PEER}`")
    print(f"Python {platform.python_version()}, spaCy {spacy.__version__}, {platform.machine()}.\n")
    with TemporaryDirectory() as scratch, threadpool_limits(1):
        workload = Workload(arguments.corpora.resolve(), Path(scratch), arguments.quick)
        for name in arguments.names:
            gc.collect()
            print(as_markdown(known[name](workload)), flush=True)


if __name__ == "__main__":
    main()
