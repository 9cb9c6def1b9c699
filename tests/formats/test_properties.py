import json
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from relspacy.errors import RelspacyError
from relspacy.formats import read_records, record_to_doc, write_records
from tests.formats.common import SAMPLE_NAMES, SAMPLES, sample
from tests.formats.strategies import records, seeded

NLP = spacy.blank("en")
EXAMPLES = 40
JUNK = [None, True, -1, 0, 3, 10**30, 1.5, "", " ", "x", [], [[]], [None], {}, {"a": 1}]


def annotations(record):
    """What every format holds. Ids, and the order of a symmetric pair, may change."""
    entities = {entity.id: (entity.label, entity.mentions) for entity in record.entities}
    relations = [
        (
            r.label,
            r.subtype or "",
            r.symmetric,
            (sorted if r.symmetric else list)([entities[r.head], entities[r.tail]]),
        )
        for r in record.relations
    ]
    return record.id, record.text, sorted(entities.values()), sorted(relations)


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz", "a.spacy", "a.json", "brat"])
@settings(seeded, max_examples=EXAMPLES)
@given(record=records())
def test_what_is_written_is_read_back(tmp_path_factory, monkeypatch, name, record):
    monkeypatch.setattr(spacy, "blank", lambda lang: NLP)
    path = tmp_path_factory.mktemp("written") / name
    lost = write_records([record], path)
    (back,) = read_records(path)
    if not any("symmetry" in cause for cause in lost):
        assert annotations(back) == annotations(record)
    if "jsonl" in name:
        assert (back, lost) == (record, {})
    if name == "a.spacy":
        assert replace(back, tokens=record.tokens, sentences=record.sentences) == record


@cache
def places(content):
    """The path to every value in the JSON lines."""

    def walk(value, path):
        children = (
            value.items()
            if isinstance(value, dict)
            else enumerate(value)
            if isinstance(value, list)
            else ()
        )
        for key, child in children:
            yield (*path, key)
            yield from walk(child, (*path, key))

    return list(walk([json.loads(line) for line in content.splitlines()], ()))


@st.composite
def changed_json(draw, content):
    parent = lines = [json.loads(line) for line in content.splitlines()]
    *steps, last = draw(st.sampled_from(places(content)))
    for step in steps:
        parent = parent[step]
    parent[last] = draw(st.sampled_from(JUNK))
    if draw(st.integers(0, 3)) == 0:
        del parent[last]
    return "\n".join(map(json.dumps, lines)).encode()


@st.composite
def changed_bytes(draw, content):
    start = draw(st.sampled_from(range(len(content))))
    length = draw(st.sampled_from([0, 1, 2, 7, 30, len(content)]))
    junk = [b"", b"\t", b"\n", b" ", b"0", b"-", b"9" * 20, b"|", b"[", b"_", b";", b"\xff", b"\0"]
    return content[:start] + draw(st.sampled_from(junk)) + content[start + length :]


def read_to_docs(path):
    with suppress(RelspacyError):
        for record in read_records(path):
            assert record_to_doc(NLP, record).text == record.text


@pytest.mark.parametrize("name", SAMPLE_NAMES)
@settings(seeded, max_examples=EXAMPLES)
@given(data=st.data())
def test_a_spoilt_file_raises_only_our_error(tmp_path, name, data):
    files = {file: content.encode() for file, content in sample(name).items()}
    victim = data.draw(st.sampled_from(sorted(files)))
    changes = changed_bytes(files[victim])
    files[victim] = data.draw(changed_json(files[victim]) | changes if ".json" in name else changes)
    for file, content in files.items():
        (tmp_path / file).write_bytes(content)
    read_to_docs(tmp_path if len(files) > 1 else tmp_path / victim)


@settings(seeded, max_examples=EXAMPLES)
@given(data=st.data())
def test_a_spoilt_docbin_raises_only_our_error(tmp_path, data):
    whole, spoilt = tmp_path / "whole.spacy", tmp_path / "spoilt.spacy"
    if not whole.exists():
        write_records(read_records(SAMPLES / "own.jsonl"), whole)
    spoilt.write_bytes(data.draw(changed_bytes(whole.read_bytes())))
    read_to_docs(spoilt)
