"""Builds the classifier's bundled word vectors from en_core_web_lg's.

Saved models refer to the file by name, so different vectors need a new file name.
"""

import numpy as np
import spacy

from relspacy.features.word_table import BUNDLED_WORDS, WordTable

DIMENSIONS, WORDS = 32, 100_000

if __name__ == "__main__":
    table = WordTable.from_vocab(spacy.load("en_core_web_lg").vocab, DIMENSIONS, WORDS)
    np.savez_compressed(BUNDLED_WORDS, keys=table.keys, vectors=table.vectors)
