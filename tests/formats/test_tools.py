"""What is particular to each format."""

import pytest

from tests.formats.common import facts, sample, words


def test_brat_equiv_lines_join_entities_and_normalizations_do_not(read):
    ann = (
        "*\tAlias T1 T3\nT1\tP 0 3\tAnn\nT2\tP 4 7\tBob\nT3\tP 8 11\tshe\n"
        "N1\tReference T1 Wiki:1\tX\nN2\tReference T2 Wiki:1\tX\nR1\tmet Arg2:T2 Arg1:T3\t\n"
    )
    (record,) = read({"a.txt": "Ann Bob she", "a.ann": ann})
    assert words(record) == [("P", "Ann", "she"), ("P", "Bob")]
    assert facts(record) == [("Ann", "met", "Bob")]
    assert read.skipped == {"normalizations": 2}


def test_brat_discontinuous_span_is_kept_whole_and_counted(read):
    (record,) = read(
        {"a.txt": "North and South America", "a.ann": "T1\tL 0 5;16 23\tNorth America"}
    )
    assert words(record) == [("L", "North and South America")]
    assert read.skipped.total() == 1


@pytest.mark.parametrize(
    ("text", "offsets"),
    [
        ("a\r\nb\r\nOslo.", "6 10"),
        ("a\r\nb\r\nOslo.", "4 8"),
        ("a\nb\nOslo.", "6 10"),
        ("😀😀 Oslo.", "5 9"),
        ("\ufeffTo Oslo.", "4 8"),
    ],
)
def test_brat_offsets_stay_right_however_they_were_counted(read, text, offsets):
    (record,) = read({"a.txt": text, "a.ann": f"T1\tL {offsets}\tOslo\n"})
    assert words(record) == [("L", "Oslo")]


def test_brat_untouched_document_is_not_a_negative_example(read):
    (record,) = read({"a.txt": "Ann met Bob.", "a.ann": ""})
    assert (record.entities, record.relations) == (None, None)


def test_brat_symmetry_comes_from_the_collections_configuration(read):
    files = {f"part/{name}": text for name, text in sample("brat").items()}
    conf = "[relations]\nfounded\tArg1:PER, Arg2:ORG, <REL-TYPE>:symmetric\nbased_in Arg1:ORG\n"
    (record,) = read(files | {"annotation.conf": conf})
    assert (record.id, [r.symmetric for r in record.relations]) == ("part/d1", [True, False])


def region(name, start, end, text, *labels):
    value = {"start": start, "end": end, "text": text, "labels": list(labels)}
    return {"id": name, "type": "labels", "to_name": "text", "value": value}


def link(*labels, direction="right"):
    ends = {"from_id": "a", "to_id": "b"}
    return {"type": "relation", **ends, "direction": direction, "labels": list(labels)}


def task(*annotations, text="Ann met Bob."):
    return {"data": {"text": text}, "annotations": list(annotations)}


def work(*links, **fields):
    regions = [region("a", 0, 3, "Ann", "P"), region("b", 8, 11, "Bob", "P")]
    return {"result": [*links, *regions], **fields}


def test_label_studio_gives_a_relation_for_each_label_and_counts_the_rest(read):
    tasks = [
        task(work(link("met", "likes", direction="bi"))),
        task(work(link())),
        task(work(link("met"), was_cancelled=True)),
        task() | {"predictions": [work(link("met"))]},
    ]
    first, second = read({"a.json": tasks})
    assert [(r.label, r.symmetric) for r in first.relations] == [("met", True), ("likes", True)]
    assert second.relations == []
    causes = ("links without a label", "cancelled tasks", "tasks that nobody has annotated")
    assert read.skipped == dict.fromkeys(causes, 1)


def test_label_studio_picks_ground_truth_and_else_the_latest(read):
    old, new = work(link("old"), updated_at="2024-01"), work(link("new"), updated_at="2024-02")
    records = read({"a.json": [task(new, old), task(old | {"ground_truth": True}, new)]})
    assert [label for _, label, _ in facts(*records)] == ["new", "old"]
    assert read.skipped == {"other annotators' work on a task": 2}


def test_label_studio_old_emoji_offsets_and_escaped_line_breaks(read):
    result = [region("a", 3, 11, r"New\nYork", "L")]
    (record,) = read({"a.json": [task({"result": result}, text="😀 New\nYork")]})
    assert words(record) == [("L", "New\nYork")]


def test_label_studio_choice_on_a_region_does_not_hide_the_region(read):
    choice = {"id": "a", "type": "choices", "value": {"choices": ["sure"]}}
    assert facts(*read({"a.json": [task(work(choice, link("met")))]})) == [("Ann", "met", "Bob")]
    assert read.skipped == {"results of the type 'choices'": 1}


def test_prodigy_relation_may_name_bare_tokens(read):
    tokens = [{"start": 0, "end": 3}, {"start": 4, "end": 7}, {"start": 8, "end": 11}]
    item = {"text": "Ann met Bob", "tokens": tokens, "spans": [tokens[0] | {"label": "P"}]}
    (record,) = read({"a.jsonl": item | {"relations": [{"head": 0, "child": 2, "label": "met"}]}})
    assert words(record) == [("P", "Ann"), ("ENTITY", "Bob")]
    assert facts(record) == [("Ann", "met", "Bob")]


@pytest.mark.parametrize("start", [16, 13, 9], ids=["UTF-16", "code points", "graphemes"])
def test_doccano_offsets_after_emoji_land_on_the_word(read, start):
    text = "👨\u200d👩\u200d👧 we saw Oslo yesterday"
    (record,) = read({"a.jsonl": {"text": text, "label": [[start, start + 4, "L"]]}})
    assert (words(record), record.relations) == ([("L", "Oslo")], None)


def test_padded_span_is_trimmed_and_blank_one_counted(read):
    (record,) = read({"a.jsonl": {"text": "to Oslo now", "label": [[2, 8, "L"], [7, 8, "L"]]}})
    assert words(record) == [("L", "Oslo")]
    assert read.skipped == {"spans that are empty or only white space": 1}


def test_pubtator_entity_is_a_concept_and_a_mention_may_have_several(read):
    lines = [
        "1|t|aa bb cc dd ee ff",
        "1\t0\t2\taa\tDisease\tD1|D2",
        "1\t3\t5\tbb\tDisease\tD2,D3",
        "1\t6\t8\tcc\tDisease\t-1",
        "1\t9\t11\tdd\tVariant\tp|SUB|V|600|E",
        "1\t12\t14\tee\tGene\t9606",
        "1\t15\t17\tff\tSpecies\t9606",
        "1\tcauses\tp|SUB|V|600|E\tD3\tNovel",
        "1\tcauses\tD1\tD9",
    ]
    (record,) = read({"a.pubtator": "\n".join(lines)})
    groups = [mentions for _, *mentions in words(record)]
    assert groups == [["aa"], ["aa", "bb"], ["bb"], ["cc"], ["dd"], ["ee"], ["ff"]]
    assert facts(record) == [("dd", "causes", "bb")]
    assert read.skipped == {"relations of a concept that the text does not mention": 1}


@pytest.mark.parametrize(
    "infons",
    [
        '"relation": "founded", "PER": "C0", "ORG": "C1"',
        '"type": "founded", "role1": "PER|C0", "role2": {"identifier": "C1"}',
    ],
)
def test_bioc_relation_may_name_concepts_by_type_or_role(read, infons):
    old = '"entity1": "C0", "entity2": "C1", "type": "founded"'
    content = sample("bioc.json")["bioc.json"].replace(old, infons)
    assert infons in content
    assert facts(*read({"a.json": content}))[0] == ("Åse Lie", "founded", "Nordlys")


def test_webanno_chain_joins_the_spans_that_it_lies_on(read):
    lines = [
        "#FORMAT=WebAnno TSV 3.3",
        "#T_SP=custom.Entity|value",
        "#T_CH=custom.Link|referenceRelation|referenceType",
        "#Text=Ann said",
        "#Text=she left",
        "1-1\t0-3\tAnn\tP\t*->1-1\t*[1]",
        "1-2\t4-8\tsaid\t_\t_\t_",
        "1-3\t9-12\tshe\t_\t*->1-2\t*[1]",
        "1-4\t13-17\tleft\t_\t_\t_",
    ]
    (record,) = read({"a.tsv": "\n".join(lines)})
    assert (record.text, words(record)) == ("Ann said\nshe left", [("P", "Ann", "she")])


def test_ace_keeps_subtypes_and_evidence_and_counts_extents(read):
    (record,) = read(sample("ace-2"))
    assert [relation.subtype for relation in record.relations] == ["FOUNDER", "BASED-IN"]
    assert record.text[slice(*record.relations[0].evidence[0])] == "Åse Lie 😀 founded Nordlys"
    assert read.skipped == {"extents of mentions (their heads are kept)": 1}


def test_semeval_other_is_annotated_with_no_relation(read):
    *_, other = read(sample("semeval.txt"))
    assert (other.text, other.relations, other.sentences) == ("A cat saw a dog.", [], [(0, 16)])


def test_jsonl_keeps_other_keys_and_tells_unannotated_from_none(read):
    (record,) = read({"a.jsonl": {"text": "a", "title": "T", "n_tokens": 1, "entities": []}})
    assert (record.meta, record.entities, record.relations) == (
        {"title": "T", "n_tokens": 1},
        [],
        None,
    )


def test_whole_numbers_written_as_floats_or_text_are_read(read):
    spans = [{"id": 1.0, "start_offset": 0.0, "end_offset": "3", "label": "P"}]
    (record,) = read({"a.jsonl": {"id": 7.0, "text": "Ann", "entities": spans}})
    assert (record.id, record.entities[0].id, words(record)) == ("7", "1", [("P", "Ann")])


def test_a_quote_with_decomposed_accents_matches(read):
    (record,) = read({"a.txt": "Åse", "a.ann": "T1\tP 0 3\tA\u030ase"})
    assert words(record) == [("P", "Åse")]
