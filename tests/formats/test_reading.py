import gzip
import re
import subprocess
import sys
import zipfile

import pytest

from relspacy.errors import RelspacyError
from relspacy.formats import ReadOptions, read_records
from tests.formats.common import SAMPLE_NAMES, SAMPLES, facts, sample, words

LABELS = {
    "ace-2": ("ROLE", "AT"),
    "ace-2004": ("EMP-ORG", "GPE-AFF"),
    "ace-2005": ("ORG-AFF", "GEN-AFF"),
}
SAVES = {
    "as it is": lambda name, text: (name, text),
    "byte-order mark": lambda name, text: (name, "\ufeff" + text),
    "CRLF": lambda name, text: (name, text.replace("\n", "\r\n")),
    "blank lines at the end": lambda name, text: (name, text + "\n \n\n"),
    "no last line end": lambda name, text: (name, text.rstrip("\n")),
    "upper case": lambda name, text: (name.upper(), text),
    "gzip": lambda name, text: (name + ".gz", gzip.compress(text.encode())),
    "spaces in the path": lambda name, text: ("my corpus/part 1/" + name, text),
}


def expected_facts(name):
    first, second = LABELS.get(name, ("founded", "based_in"))
    return [("Åse Lie", first, "Nordlys"), ("Nordlys", second, "Oslo")]


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_no_way_of_saving_changes_the_annotations(read, name, save):
    records = read(dict(SAVES[save](*file) for file in sample(name).items()))
    assert facts(*records) == expected_facts(name)
    assert not any(cause.startswith("files") for cause in read.skipped)
    if name != "semeval.txt":
        found = [entity for record in records for entity in words(record)]
        assert found == [("PER", "Åse Lie"), ("ORG", "Nordlys"), ("LOC", "Oslo")]


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_a_file_is_read_without_its_folder(name):
    files = [path for path in (SAMPLES / name).glob("*") if path.suffix != ".sgm"]
    for path in files or [SAMPLES / name]:
        assert facts(*read_records(path)) == expected_facts(name)


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_another_encoding_is_read_when_named(read, name):
    files = {file: text.encode("utf-16") for file, text in sample(name).items()}
    assert facts(*read(files, encoding="utf-16")) == expected_facts(name)


def test_stray_files_are_counted_and_hidden_ones_ignored(read):
    strays = {"README.txt": b"caf\xe9", "logo.png": b"\x89PNG\0", "types.json": {"a": 1}}
    hidden = {".DS_Store": b"\0", "._d1.ann": b"\0\5", ".git/x.jsonl": "{"}
    assert len(read(sample("brat") | strays | hidden)) == 1
    assert read.skipped == {"files not in a corpus format: README.txt, logo.png, types.json": 3}


def test_a_named_format_leaves_other_files_alone(read):
    assert len(read(sample("brat") | sample("semeval.txt"), format="brat")) == 1


def test_a_zip_file_is_read_as_a_folder_and_named_in_errors(tmp_path):
    path = tmp_path / "export.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.write(SAMPLES / "doccano.jsonl", "admin.jsonl")
    assert facts(*read_records(path)) == expected_facts("doccano")
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("bad.jsonl", "{")
    with pytest.raises(RelspacyError, match=r"export\.zip.bad\.jsonl: line 1"):
        list(read_records(path))


def test_a_named_label_becomes_coreference(read):
    text = "# d\n[Ann|a:P] and [she|b:P] left [Oslo|o:L].\n> a same b\n> a left o\n> b left o\n"
    (record,) = read({"a.rel": text}, coref_label="same")
    assert words(record) == [("P", "Ann", "she"), ("L", "Oslo")]
    assert facts(record) == [("Ann", "left", "Oslo")]
    assert read.skipped == {"repeats of a relation between the same two entities": 1}
    with pytest.raises(RelspacyError, match="Did you mean 'same'"):
        read({}, coref_label="Same")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("own.jsonl", '"relations": [{', '"relatons": [{', "line 1: unknown key 'relatons'"),
        ("own.jsonl", '"entities": [{', '"entity": [{', "line 1: unknown key 'entity'"),
        ("own.jsonl", '"head"', '"haed"', "relations[0]: the key 'head' is missing. Is 'haed'"),
        ("own.jsonl", '"tail": "e2"', '"tail": "e9"', "line 1: the relation 'based_in' names 'e9'"),
        ("own.jsonl", '"end": 35', '"end": 350', "line 1: the mention at 31:350 lies outside"),
        ("own.jsonl", '"end": 35', '"end": "x"', "mentions[0].end: should be a valid integer, got"),
        ("own.jsonl", '"text": "Oslo"', '"text": "Bonn"', "'Bonn' does not match the text at 31"),
        ("own.jsonl", '"id": "e1"', '"id": "e0"', "line 1: two entities have the id 'e0'"),
        ("own.jsonl", '"relations": []}', '"relat', "line 2: not valid JSON"),
        ("own.jsonl", "Nothing", r"\ud83d", "line 2: not valid JSON"),
        ("markup.rel", "n based_in oslo", "n based_in bonn", "'d1': no entity has the id 'bonn'"),
        ("brat", "Arg2:T3", "Arg2:T9", "d1.ann: line 5: a link names 'T9'"),
        ("brat", " Arg2:T3", " Ar", "line 5: not a whole brat annotation"),
        ("brat", "31 35", "33 37", "line 3: the mention 'Oslo' does not match the text at 33 37"),
        ("brat", "31 35", "31 350", "line 3: the mention at 31:350 lies outside"),
        ("brat", "T2\t", "T1\t", "line 2: two spans have the id 'T1'"),
        ("label-studio.json", '"r2", "to', '"r9", "to', "record 1: a link names 'r9'"),
        ("label-studio.json", '"annotations"', '"anotations"', "unknown key 'anotations'"),
        ("label-studio.json", '"labels": ["f', '"lables": ["f', "unknown key 'lables'"),
        ("label-studio.json", '"left"', '"up"', "direction: should be 'right', 'left' or 'bi'"),
        ("label-studio.json", '"start": 31', '"start": 28', "'Oslo' does not match"),
        ("prodigy.jsonl", '"relations"', '"realtions"', "line 1: unknown key 'realtions'"),
        ("prodigy.jsonl", '"Åse Lie', '" Åse Lie', "line 1: the token 'Åse' does not match"),
        ("prodigy.jsonl", '"accept"', '"acept"', "line 1: answer: should be 'accept'"),
        ("doccano.jsonl", '"to_id": 12', '"to_id": 13', "line 2: a link names '13'"),
        ("doccano.jsonl", '"end_offset": 36', '"end_offset": 360', "lies outside the text"),
        ("spert.json", '"tail": 2', '"tail": -1', "record 1: a link names '-1'"),
        ("spert.json", '"end": 8', '"end": 80', "the span 7:80 does not lie in the 13 tokens"),
        ("docred.json", '"t": 2', '"t": -1', "record 1: there is no entity -1"),
        ("docred.json", '"labels"', '"lables"', "unknown key 'lables'"),
        ("docred.json", '"vertexSet"', '"vertexset"', "Is 'vertexset' a slip"),
        ("docred.json", "]}]}]", "]}", "not valid JSON"),
        ("semeval.txt", "(e2,e1)", "(e2,e", "line 6: expected Other or Label(e1,e2)"),
        ("semeval.txt", "Other\nComment:\n", "", "line 9: the sentence 3 has no label"),
        ("pubtator.txt", "31\t35", "32\t36", "line 5: the mention 'Oslo' does not match"),
        ("pubtator.txt", "11\tfounded", "12\tfounded", "line 6: the line does not follow"),
        ("bioc.xml", "</collection>", "", "not valid XML"),
        ("bioc.xml", 'refid="T2"', 'refid="T9"', "document 1: the relation 'R1' names 'T9'"),
        ("bioc.xml", 'length="4"', 'lenght="4"', "document 1: the attribute 'length' is missing"),
        ("bioc.json", '"offset": 31', '"offset": 33', "annotation '2': the mention 'Oslo' does"),
        ("webanno.tsv", "_in\t1-5", "_in\t1-4", "line 17: a relation names the span at 1-4"),
        ("webanno.tsv", "2-5\t52-53\t.\t_\t_\t_\t_\t\n", "", "line 14: the sentence has no tokens"),
        ("webanno.tsv", "43-47", "44-48", "line 18: the token 'firm' does not match"),
        ("ace-2005", 'REFID="E2"', 'REFID="E9"', "document 'd1': the relation 'GEN-AFF' names"),
        ("ace-2005", ">Oslo<", ">Bonn<", "entity 'E2': the mention 'Bonn' does not match"),
    ],
)
def test_a_bad_file_is_refused_with_its_place_and_cause(read, tmp_path, name, old, new, message):
    with pytest.raises(RelspacyError, match=re.escape(message)) as error:
        read({file: text.replace(old, new) for file, text in sample(name).items()})
    assert str(error.value).startswith(str(tmp_path))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.jsonl": b'{"text": "a"}\n{"text": "caf\xe9"}'}, r"line 2: .*xe9.*--encoding"),
        ({"a.jsonl.gz": gzip.compress(b'{"text": "a"}')[:-9]}, "not a whole gzip file"),
        ({"a.jsonl": ""}, "holds no documents"),
        ({"a.ann": ""}, "a.txt, is missing"),
        ({"a.spacy": b"\0\1"}, "not a whole DocBin"),
        ({"a.json": [{"annotation_id": 1, "annotator": 1, "text": "a"}]}, "JSON-MIN"),
    ],
)
def test_unreadable_content_is_an_error_and_never_an_empty_corpus(read, files, message):
    with pytest.raises(RelspacyError, match=message):
        read(files)


@pytest.mark.parametrize("root", ["collection", "source_file"])
@pytest.mark.parametrize("entity", ['SYSTEM "secret.dat"', '"ha"><!ENTITY b "&a;&a;"'])
def test_xml_entities_are_neither_loaded_nor_expanded(read, root, entity):
    xml = f"<!DOCTYPE {root} [<!ENTITY a {entity}>]><{root}>&a;</{root}>"
    with pytest.raises(RelspacyError, match="declares an entity, 'a'"):
        read({"a.xml": xml, "secret.dat": "secret"})


@pytest.mark.parametrize("option", ["format", "encoding", "mapping"])
def test_an_unknown_option_value_is_named(option):
    with pytest.raises(RelspacyError, match="'nonesuch'"):
        list(read_records(SAMPLES / "own.jsonl", ReadOptions(**{option: "nonesuch"})))


def test_importing_the_package_imports_no_formats_library():
    heavy = "{'bioc', 'lxml', 'networkx', 'defusedxml'}"
    code = f"import sys, relspacy.formats; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
