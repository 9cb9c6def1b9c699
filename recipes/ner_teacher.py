"""Labels the open corpora that have no entity types, for the bundled `ner` to learn from.

Usage: python -m recipes.ner_teacher --corpora DIR [--output FILE]

Needs `en_core_web_trf`, and about 15 minutes of one core. A run that was stopped resumes.
"""

import argparse
import csv
import html
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import spacy
import srsly
from tqdm import tqdm

from recipes.gum import read_gum

TEACHER = "en_core_web_trf"
LABELLED = Path("output/ner/teacher.jsonl")
# Bridges, parts, waters and members: the FewRel relations with the most places and bodies.
FEWREL_RELATIONS = ("P177", "P361", "P206", "P463")


def gum_passages(corpora: Path) -> Iterator[str]:
    for record in read_gum(corpora, ["train"]):
        yield from record.text.split("\n\n")


def knowledgenet_passages(corpora: Path) -> Iterator[str]:
    with zipfile.ZipFile(corpora / "knowledgenet" / "human_readable-v10-notest.zip") as archive:
        table = archive.read("human_readable-v10-notest.html").decode()
    for row in re.findall(r"<tr><td.*?</tr>", table, re.DOTALL):
        cells = re.findall(r"<td[^>]*>(.*?)</td>", row, re.DOTALL)
        if zlib.crc32(cells[1].encode()) % 5:  # The other fifth is kept for testing.
            yield html.unescape(re.sub(r"<[^>]+>", "", cells[-1]))


def freda_passages(corpora: Path) -> Iterator[str]:
    for path in sorted((corpora / "freda").glob("*.jsonl")):
        yield from (row["sentence"] for row in srsly.read_jsonl(path))


def gap_passages(corpora: Path) -> Iterator[str]:
    with (corpora / "gap" / "gap-development.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            yield row["Text"].replace("``", '"').replace("''", '"')


def fewrel_passages(corpora: Path) -> Iterator[str]:
    def letters(tokens: list[str]) -> str:
        return re.sub(r"\W", "", "".join(tokens))

    test = srsly.read_json(corpora / "redocred" / "test_revised.json")
    held_out = {letters(sentence) for document in test for sentence in document["sents"]}
    rows = srsly.read_json(corpora / "fewrel" / "val_wiki.json")
    for relation in FEWREL_RELATIONS:
        for row in rows[relation]:
            if letters(row["tokens"]) not in held_out:
                yield " ".join(row["tokens"])


SOURCES = {
    "gum": gum_passages,
    "knowledgenet": knowledgenet_passages,
    "freda": freda_passages,
    "fewrel": fewrel_passages,
    "gap": gap_passages,
}


def label(corpora: Path, output: Path) -> None:
    import torch

    teacher = spacy.load(TEACHER, enable=["transformer", "ner"])
    output.parent.mkdir(parents=True, exist_ok=True)
    output.touch()
    done = {row["text"] for row in srsly.read_jsonl(output)}
    for source, passages in SOURCES.items():
        texts = {" ".join(passage.split()) for passage in passages(corpora)} - done
        done |= texts
        docs = teacher.pipe(sorted(texts, key=lambda text: (len(text), text)), batch_size=32)
        # Half precision doubles the speed.
        with output.open("a", encoding="utf-8") as file, torch.autocast("cpu", torch.bfloat16):
            for doc in tqdm(docs, source, len(texts), mininterval=10):
                names = [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]
                row = {"source": source, "text": doc.text, "names": names}
                print(json.dumps(row), file=file, flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--output", type=Path, default=LABELLED)
    label(**vars(parser.parse_args()))
