"""Downloads the public corpora by pinned address, and checks every file's SHA-256.

`spacy project assets` would exit 0 on a failed download or a wrong checksum.
"""

import argparse
import csv
import hashlib
import http.client
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import urlopen

from tqdm import tqdm

from relspacy.errors import RelspacyError
from relspacy.files import replacing

MANIFEST = Path(__file__).with_suffix(".tsv")
HOST = "https://raw.githubusercontent.com"
TIMEOUT_SECONDS = 60


class Asset(NamedTuple):
    file: str
    repository: str
    commit: str
    path: str
    sha256: str

    @property
    def corpus(self) -> str:
        return self.file.split("/")[0]


def read_manifest(corpora: Sequence[str] = ()) -> list[Asset]:
    """The files of the named corpora, or of all."""
    with MANIFEST.open(encoding="utf-8", newline="") as file:
        assets = [Asset(**row) for row in csv.DictReader(file, delimiter="\t")]
    known = sorted({asset.corpus for asset in assets})
    if unknown := [name for name in corpora if name not in known]:
        raise RelspacyError(f"The corpus {unknown[0]!r} is not one of {', '.join(known)}.")
    return [asset for asset in assets if not corpora or asset.corpus in corpora]


def provide(asset: Asset, folder: Path, host: str) -> None:
    """Check the file, after downloading it if it is missing. A file is never overwritten."""
    target = folder / asset.file
    if target.exists():
        _check(target.read_bytes(), asset, f"{target} (delete it to download it again)")
        return
    address = f"{host}/{asset.repository}/{asset.commit}/{quote(asset.path)}"
    try:
        with urlopen(address, timeout=TIMEOUT_SECONDS) as response:
            content = response.read()
    except (OSError, http.client.HTTPException) as error:
        raise RelspacyError(f"Could not download {address} to {target}: {error}") from None
    _check(content, asset, address)
    with replacing(target) as draft:
        draft.write_bytes(content)


def _check(content: bytes, asset: Asset, source: str) -> None:
    if (found := hashlib.sha256(content).hexdigest()) != asset.sha256:
        raise RelspacyError(f"{source} has the SHA-256 {found}, and should have {asset.sha256}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="corpora to provide (default: all)")
    parser.add_argument("--corpora", type=Path, required=True, help="the folder that holds them")
    parser.add_argument("--host", default=HOST, help="a mirror with the same paths")
    arguments = parser.parse_args()
    try:
        assets = read_manifest(arguments.names)
        for asset in tqdm(assets, unit="file", disable=None):
            provide(asset, arguments.corpora, arguments.host)
    except (RelspacyError, OSError) as error:
        sys.exit(f"Error: {error}")
    print(f"Verified {len(assets)} files in {arguments.corpora}.")


if __name__ == "__main__":
    main()
