"""Times `extract`, `index`, `search` and `view` on collections made from corpus/articles.

    python -m benchmarks.collection [start] [processes] [memory] [search]

Each copy of an article gets names of its own, so that the vocabulary grows as real news makes it.
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

ARTICLES = Path(__file__).parents[1] / "corpus" / "articles"
RELATIONS = 1_000_000
RELATIONS_A_DOCUMENT = 10
PEOPLE, COMPANIES = 200_000, 20_000


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the largest process.


def python(*arguments: object) -> Cost:
    started = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - started, megabytes)


def relspacy(*arguments: object) -> Cost:
    return python("-m", "relspacy", *arguments)


def articles(folder: Path, count: int) -> Path:
    # In another process, as a child's peak memory starts at that of its parent.
    converted = folder / "articles.jsonl"
    if not converted.exists():
        relspacy("convert", ARTICLES, converted)
    with converted.open(encoding="utf-8") as lines:
        records = list(map(json.loads, lines))
    target = folder / str(count)
    target.mkdir(exist_ok=True)
    chance = random.Random(0)
    for number, record in enumerate(islice(cycle(records), count)):
        ending = "".join(chance.choice(letters) for letters in ("aeiou", "klmnrstv") * 2)
        people = [entity for entity in record["entities"] if entity["label"] == "PERSON"]
        names = [m["text"] for person in people for m in person["mentions"] if m["kind"] == "name"]
        text = record["text"]
        for surname in sorted({name.split()[-1] for name in names}):
            text = re.sub(rf"\b{re.escape(surname)}\b", surname + ending, text)
        (target / f"{number:05}.txt").write_text(text, encoding="utf-8")
    return target


def start(folder: Path) -> None:
    article = articles(folder, 1)
    base = min(python("-c", "import spacy").seconds for _ in range(5))
    ours = min(relspacy("extract", article).seconds for _ in range(5))
    print(f"One article: {ours:.2f} s, which is {ours - base:.2f} s more than `import spacy`")


def processes(folder: Path) -> None:
    texts = articles(folder, 3000)
    one, two = (
        relspacy("extract", texts, "-o", folder / f"{n}.jsonl", "--n-process", n) for n in (1, 2)
    )
    same = (folder / "1.jsonl").read_bytes() == (folder / "2.jsonl").read_bytes()
    print(
        f"3,000 articles: one process {one.seconds:.1f} s, two {two.seconds:.1f} s, "
        f"{one.seconds / two.seconds:.2f} times as fast; identical output: {same}"
    )


def memory(folder: Path) -> None:
    for count in (1000, 10_000):
        output = folder / f"{count}.jsonl"
        costs = {
            "extract": relspacy("extract", articles(folder, count), "-o", output, "--n-process", 1),
            "index": relspacy("index", output, "-o", output.with_suffix(".db")),
            "view": relspacy("view", output, "-o", output.with_suffix(".html")),
        }
        for name, cost in costs.items():
            print(f"{name}, {count:,} articles: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")


def invented_documents() -> Iterator[dict]:
    """A few names are everywhere and most are rare, as in the news."""
    chance = random.Random(0)
    for number in range(RELATIONS // RELATIONS_A_DOCUMENT):
        text, entities, relations = "", [], []
        for place in range(RELATIONS_A_DOCUMENT):
            person = f"Person {int(PEOPLE ** chance.random())}"
            company = f"Company {int(COMPANIES ** chance.random())}"
            sentence = f"{person} told reporters on Tuesday that she had founded {company}."
            ends = {f"h{place}": (person, "PERSON"), f"t{place}": (company, "ORGANIZATION")}
            for key, (name, label) in ends.items():
                offset = len(text) + sentence.index(name)
                mentions = [{"start": offset, "end": offset + len(name)}]
                entities.append({"id": key, "label": label, "name": name, "mentions": mentions})
            evidence = [[len(text), len(text) + len(sentence)]]
            relation = {"head": f"h{place}", "label": "role", "tail": f"t{place}"}
            relations.append(relation | {"score": chance.random(), "evidence": evidence})
            text += sentence + " "
        yield {"id": f"d{number}", "text": text, "entities": entities, "relations": relations}


def scan(path: Path, one: str, other: str) -> int:
    found = 0
    with path.open("rb") as lines:
        for record in map(json.loads, lines):
            names = {entity["id"]: entity["name"].casefold() for entity in record["entities"]}
            pairs = ({names[r["head"]], names[r["tail"]]} for r in record["relations"])
            found += sum(pair == {one, other} for pair in pairs)
    return found


def search(folder: Path) -> None:
    from relspacy.collection import search as search_index

    jsonl, db = folder / "million.jsonl", folder / "million.db"
    with jsonl.open("w") as file:
        file.writelines(json.dumps(document) + "\n" for document in invented_documents())
    cost = relspacy("index", jsonl, "-o", db)
    size = db.stat().st_size / 2**20
    print(f"Indexing {RELATIONS:,} relations: {cost.seconds:.0f} s, a file of {size:.0f} MB")
    for names in (("person 300", "company 1"), ("person 1", "company 1")):
        started = time.perf_counter()
        expected = scan(jsonl, *names)
        scanned = time.perf_counter()
        found = len(search_index(db, *names))
        slow, quick = scanned - started, time.perf_counter() - scanned
        command = relspacy("search", db, *names).seconds
        print(
            f"{names}: a scan finds {expected:,} in {slow:.1f} s; search finds {found:,} in "
            f"{quick * 1000:.1f} ms ({slow / quick:,.0f} times as fast), or {command:.2f} s "
            "as a command"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (start, processes, memory, search)}
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(scratch))
