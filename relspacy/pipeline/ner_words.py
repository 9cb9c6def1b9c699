"""What the `ner` knows of a word out of context: its spelling, and a compressed word vector."""

import struct
import unicodedata
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.lang.lex_attrs import word_shape

PARAGRAPH = "\n\n"
# A vector is cut into parts, and each part is stored as the number of its nearest centroid.
PARTS, PART_WIDTH, CENTROIDS = 32, 4, 256
CASES = (str.lower, str.title, str.upper)
VECTOR_WIDTH = PARTS * PART_WIDTH + len(CASES)
# The columns of `describe`: the word's key, flags, its shape, and then its affixes.
KEY, FLAGS, AFFIXES, COLUMNS = 0, 1, 3, 8
CAPITALIZED, LONG, SKIPPED = 1, 2, 4

_PLAIN = str.maketrans("“”„‘’–—123456789", '"""\'\'--000000000')
_ROW = struct.Struct(f"={COLUMNS}I")


class WordTable(NamedTuple):
    """Product-quantized vectors of caseless words, in the order of their keys."""

    keys: NDArray[np.uint32]  # (words,)
    codes: NDArray[np.uint8]  # (words, PARTS)
    commonness: NDArray[np.uint8]  # (words, CASES): 0 for a form never seen, up to 255
    centroids: NDArray[np.float32]  # (PARTS, CENTROIDS, PART_WIDTH)

    def look_up(self, keys: NDArray[np.uint32]) -> NDArray[np.float32]:
        """One row of VECTOR_WIDTH for each key: zeros for an unknown word."""
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        places = self.codes[rows] + np.arange(PARTS) * CENTROIDS
        parts = self.centroids.reshape(-1, PART_WIDTH).take(places.ravel(), axis=0)
        vectors = np.hstack(
            [parts.reshape(-1, PARTS * PART_WIDTH), self.commonness[rows] / np.float32(64)]
        )
        vectors[self.keys[rows] != keys] = 0
        return vectors


def plain(word: str) -> str:
    """In lower case, without accents, and with one kind of quote, dash and digit."""
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word)
        word = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return word.lower().translate(_PLAIN).replace("--", "-").replace("``", '"').replace("''", '"')


def key_of(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass"))


@lru_cache(maxsize=20_000)
def _describe(word: str) -> bytes:
    flags = CAPITALIZED * (word != word.lower()) + LONG * (len(word) > 4)
    if word.isspace():
        # Wrapping lines or doubling a space must not change the names that are found.
        word, flags = PARAGRAPH, 0 if word.count("\n") > 1 else SKIPPED
    bare = plain(word)
    shape = word_shape(word if flags & CAPITALIZED else bare)
    pieces = (f"^{bare[:2]}", f"^{bare[:4]}", f"{bare[-2:]}$", f"{bare[-3:]}$$", f"{bare[-5:]}$$$")
    return _ROW.pack(key_of(bare), flags, key_of(f"={shape}"), *map(key_of, pieces))


def describe(words: list[str]) -> NDArray[np.uint32]:
    """One row of COLUMNS for each word."""
    return np.frombuffer(b"".join(map(_describe, words)), dtype=np.uint32).reshape(-1, COLUMNS)
