import csv
import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relspacy.collection import Collection
from relspacy.collection.documents import Failure
from relspacy.collection.entries import Fields, read_csv
from relspacy.errors import RelspacyError


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(*inputs, **options):
    return [
        str(item) if isinstance(item, Failure) else (item.id, item.text, item.meta)
        for item in Collection(*inputs, **options)
    ]


def test_a_files_id_is_its_path_under_the_folder_and_other_files_are_counted(tmp_path):
    for name in ("b.txt", "a/z.TXT", "a/deep/c.md", "x.pdf", "a/y.pdf", "out.jsonl", "._b.txt"):
        save(tmp_path / name, name)
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    collection = Collection(tmp_path)
    assert [record.id for record in collection] == ["a/deep/c.md", "a/z.TXT", "b.txt"]
    assert collection.skipped == {".pdf files": 2, ".jsonl files": 1, "hidden files and folders": 1}
    assert collection.count() == 3


def test_a_readme_does_not_hide_a_folder_of_tables(tmp_path):
    save(tmp_path / "README.md", "About")
    save(tmp_path / "1.jsonl.gz", gzip.compress(b'{"text": "One"}\n'))
    save(tmp_path / "2.csv", "text\nTwo\n")
    assert read(tmp_path) == [("1.jsonl.gz:1", "One", {}), ("2.csv:2", "Two", {})]


def test_files_named_by_a_shell_pattern_keep_their_folders_apart(tmp_path):
    files = [save(tmp_path / year / "a.txt", year) for year in ("2023", "2024")]
    assert [item[0] for item in read(*files)] == ["2023/a.txt", "2024/a.txt"]
    assert read(files[0])[0][0] == "a.txt"


def test_a_duplicate_id_names_both_places_and_overwrites_nothing(tmp_path):
    path = save(tmp_path / "a.jsonl", '{"id": 7, "text": "One"}\n\n{"id": "7", "text": "Two"}\n')
    assert read(path) == [("7", "One", {}), f"{path}:3: duplicate id '7', already used by {path}:1"]


def test_windows_text_reads_as_clean_text(tmp_path):
    assert read(save(tmp_path / "a.txt", "\ufeffJosé\r\n\r\nleft."))[0][1] == "José\n\nleft."


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "José"), ("a.csv", "text\nJosé"), ("a.jsonl", '{"text":"José"}')],
)
def test_another_encoding_is_never_misread(tmp_path, encoding, name, content):
    path = save(tmp_path / name, content.encode(encoding))
    (failure,) = read(path)
    assert name in failure and "--encoding" in failure
    assert read(path, encoding=encoding)[0][1] == "José"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "cut', "not valid JSON"),
        (b'{"text": "caf\xe9"}', "--encoding"),
        (b'{"text": "a", "title": "\\ud83d"}', "half of a character"),
        (b'{"body": "a"}', "--text-field"),
        (b'{"text": null}', "text"),
        (b'{"text": "a", "relatons": []}', "relations"),
        (b"\0\0", "0x00"),
        (b"[1]", "JSON object"),
        (b"[" * 5000, "not readable"),
    ],
    ids=range(9),
)
def test_a_bad_line_spoils_no_other(tmp_path, line, cause):
    path = save(tmp_path / "a.jsonl", b'{"text": "One"}\n' + line + b'\n{"text": "Two"}')
    first, failure, last = read(path)
    assert (first[1], last[1]) == ("One", "Two")
    assert failure.startswith(f"{path}:2: ") and cause in failure


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_fields_that_give_way_to_the_chosen_ones_go_to_meta(tmp_path, name):
    row = {"id": 1, "text": "teaser", "url": "u", "body": "Text", "date": "2024"}
    path = save(tmp_path / name, json.dumps(row if name == "a.jsonl" else [row]))
    assert read(path, text_field="body", id_field="url") == [
        ("u", "Text", {"id": 1, "text": "teaser", "date": "2024"})
    ]


@pytest.mark.parametrize(
    "content",
    [
        'id,text,date\n007,"One, two; three\nfour",2024\n',
        '\ufeffid;text;date\r\n007;"One, two; three\r\nfour";2024\r\n',
        'sep=;\nid;text;date\n007;"One, two; three\nfour";2024\n;;\n',
        'Export of May,,\n\n ID , Text ,date,\n007,"One, two; three\nfour",2024,\n',
        'id\ttext\tdate\r007\t"One, two; three\rfour"\t2024',
        '"id", "text", "date"\n"007", "One, two; three\nfour", "2024"\n',
    ],
)
def test_a_spreadsheets_csv_reads_as_a_clean_one(tmp_path, content):
    expected = [("007", "One, two; three\nfour", {"date": "2024"})]
    assert read(save(tmp_path / "a.csv", content)) == expected


def test_one_column_is_not_cut_at_its_commas_and_a_long_cell_is_whole(tmp_path):
    texts = ["One, two", "Three; four", "x" * 200_000]
    assert [row[1] for row in read(save(tmp_path / "a.csv", "\n".join(["text", *texts])))] == texts


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("id,body\n1,a", {}, "no column is called 'text'. The first line is 'id,body'"),
        ("id,kind,body\n1,text,a\n2,text,b", {}, "no column is called 'text'"),
        ("id,text\n1,a", {"id_field": "url"}, "no column is called 'url'"),
        ("text,text\na,b", {}, "two columns are called 'text'"),
        ("id,text\n1,Paris, France", {}, ":2: the row has 3 cells and the header 2"),
        ("id,text,date\n1,Paris", {}, ":2: the row has 2 cells and the header 3"),
        ('id,text\n1,"open\n2,b\n', {}, "line 2: a quotation mark is unpaired"),
    ],
)
def test_an_ambiguous_csv_gets_a_message_that_names_the_cause(tmp_path, content, options, cause):
    (failure,) = read(save(tmp_path / "a.csv", content), **options)
    assert cause in failure


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text('ab ,;"\n\t|é', min_size=1), max_size=4), st.sampled_from(",;\t"))
def test_whatever_a_csv_writer_wrote_is_read_back(texts, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    file.seek(0)
    assert [entry.content.text for entry in read_csv(file, Fields())] == texts


def test_a_huge_or_broken_file_is_reported_and_the_rest_go_on(tmp_path):
    save(tmp_path / "a.txt", "x" * 1_000_001)
    (tmp_path / "b.txt").symlink_to(tmp_path / "gone")
    save(tmp_path / "c.txt.gz", gzip.compress(b"cut short")[:-9])
    save(tmp_path / "d.txt", "Fine")
    huge, link, cut, fine = read(tmp_path)
    assert "a.txt: a document may have up to 1,000,000 characters" in huge
    assert "b.txt: No such file" in link and "c.txt.gz: Compressed file ended" in cut
    assert fine[1] == "Fine"


def test_a_mistyped_argument_is_refused_before_any_work(tmp_path):
    with pytest.raises(RelspacyError, match="no such file"):
        Collection(tmp_path / "gone")
    with pytest.raises(RelspacyError, match="no encoding called 'ansii'"):
        Collection(tmp_path, encoding="ansii")
    with pytest.raises(RelspacyError, match="'xls' is not one of text, csv"):
        Collection(tmp_path, format="xls")


def test_markdowns_marks_do_not_hide_names(tmp_path):
    written = (
        "# AT&T\n\n_Ann_ runs [**Orbix**](http://a.b/c)\nin <Oslo>.\n\n- ![Bo](x.png)\n\n    3 * 4"
    )
    path = save(tmp_path / "a.md", written)
    assert read(path)[0][1] == "AT&T\n\nAnn runs Orbix\nin <Oslo>.\n\nBo\n\n3 * 4"
    assert read(path, format="text")[0][1] == written
