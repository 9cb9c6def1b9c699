"""Other people's files, against counts taken here without the readers."""

import gzip
import json
import re
from collections import Counter

import pytest

from relspacy.formats import read_records


def counts(path):
    skipped = Counter()
    records = list(read_records(path, skipped=skipped))
    mentions = sum(len(e.mentions) for record in records for e in record.entities or ())
    return (len(records), mentions, sum(len(r.relations or ()) for r in records)), skipped


def matches(pattern, paths):
    return [found for path in paths for found in re.findall(pattern, path.read_text("utf-8"), re.M)]


@pytest.mark.parametrize(
    "name",
    ["redocred/dev_revised.json", "redocred/test_revised.json", "docred/train_annotated.json.gz"],
)
def test_docred(public, name):
    path = public(f"corpora/{name}")
    items = json.loads(
        gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    )
    mentions = sum(len(vertex) for item in items for vertex in item["vertexSet"])
    assert counts(path) == ((len(items), mentions, sum(len(item["labels"]) for item in items)), {})


def test_semeval(public):
    folder = public("corpora/semeval2010-task8")
    related = len(matches(r"^\S+\(e\d,e\d\)", folder.glob("*.TXT")))
    assert counts(folder)[0] == (8000 + 2717, 2 * (8000 + 2717), related)


def test_bc5cdr(public):
    folder = public("corpora/bc5cdr")
    files = list(folder.glob("CDR*"))
    concepts = matches(r"\t(?:Chemical|Disease)\t([^\t\n]+)", files)
    mentions = sum(len(set(ids.split("|")) - {"-1"}) or 1 for ids in concepts)
    assert counts(folder)[0] == (1000, mentions, len(matches(r"\tCID\t", files)))


@pytest.mark.parametrize("name", ["brat-tutorial", "brat-dkpro"])
def test_brat(public, name):
    folder = public(f"formats/{name}")
    files = list(folder.glob("*.ann"))
    found, skipped = counts(folder)
    assert found == (len(files), len(matches("^T", files)), len(matches("^R", files)))
    assert skipped["events (their triggers are kept as entities)"] == len(matches("^E", files))


def test_prodigy(public):
    path = public("formats/prodigy/annotations.jsonl")
    tasks = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    expected = (len(tasks), *(sum(len(t[key]) for t in tasks) for key in ("spans", "relations")))
    assert counts(path) == (expected, {})


def test_doccano(public):
    files = list(public("formats/doccano").rglob("*.jsonl"))
    expected = tuple(len(matches(key, files)) for key in ('"text"', "start_offset", "from_id"))
    assert counts(public("formats/doccano"))[0] == expected


def test_label_studio(public):
    path = public("formats/label-studio/labelstudio.json")
    assert counts(path) == ((1, 2, 0), {"links without a label": 1})


@pytest.mark.parametrize("name", ["everything.xml", "everything.json"])
def test_bioc(public, name):
    expected = ((2, 5, 2), {"relations that do not join two mentions": 1})
    assert counts(public(f"formats/bioc/{name}")) == expected


@pytest.mark.parametrize("name", ["formats/webanno-tsv3/tsv3-suite", "corpora/gum/coref"])
def test_webanno_relations(public, name):
    files = [path for path in public(name).rglob("*.tsv") if "#T_RL" in path.read_text("utf-8")]
    sources = matches(r"^\d.*\t(\d+-\d\S*)\t?$", files)
    assert counts(public(name))[0][2] == sum(len(cell.split("|")) for cell in sources) > 0


def test_webanno_spans(public):
    folder = public("corpora/gum/coref")
    files = list(folder.rglob("*.tsv"))
    cells = [matches(r"^\d+-\d+\t\S+\t\S+\t([a-z]\S*)", [path]) for path in files]
    numbered = sum(len(set(re.findall(r"\[\d+\]", " ".join(column)))) for column in cells)
    single = sum("[" not in cell for column in cells for cell in column)
    assert counts(folder)[0][:2] == (len(files), numbered + single)


def test_webanno_chains(public):
    path = public("formats/webanno-tsv3/tsv3/coref.tsv")
    links = Counter(chain for chain, _ in set(matches(r"->(\d+)-(\d+)", [path])))
    (record,) = read_records(path)
    sizes = [len(entity.mentions) for entity in record.entities if len(entity.mentions) > 1]
    assert sorted(sizes) == sorted(size for size in links.values() if size > 1)
