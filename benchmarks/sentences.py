"""Sentence boundaries: F1 on GUM, the golden rules, and speed, beside pySBD and spaCy.

Usage: python -m benchmarks.sentences --corpora DIR
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pysbd
import spacy
import srsly

from recipes.gum import read_gum
from relspacy.formats.record import Record

Splitter = Callable[[str], list[int]]  # From a text to the offsets at which sentences start.


def spacy_splitter(factory: str, **config: Any) -> Splitter:
    nlp = spacy.blank("en")
    nlp.add_pipe(factory, config=config)
    return lambda text: [sentence.start_char for sentence in nlp(text).sents]


def pysbd_splitter() -> Splitter:
    segmenter = pysbd.Segmenter(language="en", clean=False, char_span=True)
    return lambda text: [span.start for span in segmenter.segment(text)]


def later_starts(text: str, starts: list[int]) -> set[int]:
    """The starts after the first, each moved past any white space."""
    return {len(text) - len(text[start:].lstrip()) for start in starts[1:]} - {len(text)}


def boundary_f1(split: Splitter, records: list[Record]) -> float:
    right = total = 0
    for record in records:
        gold = {start for start, _ in (record.sentences or [])[1:]}
        found = later_starts(record.text, split(record.text))
        right, total = right + len(gold & found), total + len(gold) + len(found)
    return 200 * right / total


def passes(split: Splitter, case: dict[str, Any]) -> bool:
    text, starts = case["text"], split(case["text"])
    found = [
        text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]
    return found == case["sentences"]


def words_a_second(split: Splitter, texts: list[str]) -> float:
    started = time.process_time()
    for text in texts:
        split(text)
    return sum(len(text.split()) for text in texts) / (time.process_time() - started)


def main(corpora: Path) -> None:
    records = list(read_gum(corpora))
    texts = [record.text for record in records]
    unseen = [record for record in records if record.meta["split"] != "train"]
    golden = corpora / "golden-rules" / "english.derived.json"
    cases = list(srsly.read_json(golden)) if golden.exists() else []
    splitters = {
        "`relspacy_sentencizer`": spacy_splitter("relspacy_sentencizer"),
        "with `extended = false`": spacy_splitter("relspacy_sentencizer", extended=False),
        "pySBD": pysbd_splitter(),
        "spaCy's `sentencizer`": spacy_splitter("sentencizer"),
    }
    print(
        "| Splitter | GUM F1 | Dev and test | Golden rules | Words/s, first pass | Later passes |"
    )
    print("| --- " * 6 + "|")
    for name, split in splitters.items():
        # spaCy's tokenizer is slow on a word the first time that it sees it.
        first, *later = (words_a_second(split, texts) for _ in range(4))
        rules = f"{sum(passes(split, case) for case in cases)} of {len(cases)}" if cases else "-"
        scores = f"{boundary_f1(split, records):.1f} | {boundary_f1(split, unseen):.1f} | {rules}"
        print(f"| {name} | {scores} | {round(first, -3):,.0f} | {round(max(later), -3):,.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    main(parser.parse_args().corpora)
