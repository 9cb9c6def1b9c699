from relspacy.evaluation.inspection import inspect_corpus
from relspacy.formats import Record
from relspacy.formats.markup import parse_markup

BODY = "[Ann|a:P] met [Bob|b:P] in [Oslo|o:L]. [Cy|c:P] left.\n> a met b\n"


def problems(inspection):
    return {
        description.partition(" (")[0]: examples for description, examples in inspection.problems
    }


def test_a_sound_corpus_has_its_counts_and_no_problems():
    records = list(parse_markup("".join(f"# d{n}\nDay {n}: {BODY}" for n in range(10))))
    inspection = inspect_corpus(records)
    assert (inspection.sentences, inspection.pairs, inspection.related_pairs) == (20, 30, 10)
    assert (inspection.entities, inspection.relations) == ({"P": 30, "L": 10}, {"met": 10})
    assert inspection.problems == []


def test_each_problem_is_found_with_its_place():
    extra = "> a met b\n> a Met c\n> b No-rel o\n> a coref a\n"
    records = [*parse_markup(f"# one\n{BODY}{extra}# two\n{BODY}"), Record("Plain.", "two")]
    inspection = inspect_corpus(records, [Record("plain .", "t1"), Record("New.", "t2")])
    assert inspection.out_of_reach == {"Met": 1, "coref": 1}
    assert problems(inspection) == {
        "Relations whose entities share no sentence": ["one"],
        "Relations of an entity with itself": ["one"],
        "Relations listed twice": ["one"],
        "Documents not annotated for relations": ["two"],
        "Labels too rare to learn": ["met", "Met", "No-rel", "coref"],
        'Labels that seem to mean "no relation"': ["No-rel"],
        "Labels that seem to mean co-reference": ["coref"],
        "Labels spelt in more than one way": ["met = Met"],
        "Documents that repeat another's text": ["two = one"],
        "Ids that several documents have": ["two"],
        "Test documents that are also in the corpus": ["t1"],
    }
