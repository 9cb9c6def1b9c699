"""Builds the library's wheel and a pipeline's, which requires it."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

LIBRARY = Path(__file__).parent.parent


def run_module(*arguments: str | Path) -> None:
    """The builders' long logs are shown only if they fail."""
    command = [sys.executable, "-m", *arguments]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if result.returncode:
        sys.exit(result.stdout.decode(errors="replace"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--name", required=True, help="spaCy puts the language before it")
    parser.add_argument("--version", required=True)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        naming = ("--name", given.name, "--version", given.version)
        run_module("spacy", "package", given.pipeline, scratch, "--build", "wheel", *naming)
        # By way of an sdist, so that nothing left in build/ gets into the wheel.
        run_module("build", LIBRARY, "--outdir", scratch)
        given.output.mkdir(parents=True, exist_ok=True)
        for wheel in Path(scratch).rglob("*.whl"):
            print(shutil.copy(wheel, given.output))


if __name__ == "__main__":
    main()
