import pytest
import spacy

from benchmarks.probes import passes
from relspacy.formats import record_to_doc
from relspacy.formats.markup import parse_markup

MARKED = """# d
[Ann Lee|a:PERSON] and [Bob|b:PERSON] run [Orbix|o:ORGANIZATION].
> a role o
> a social b
"""


@pytest.mark.parametrize(
    ("want", "never", "expected"),
    [
        (["Lee role Orbix", "Bob social Ann"], ["Bob * Orbix"], True),
        (["Orbix role Ann"], [], False),
        (["Ann role Orbix", "Bob role Orbix"], [], False),
        (["Ann at Orbix"], [], False),
        ([], ["Orbix * Ann"], False),
    ],
)
def test_a_probe_needs_all_that_it_wants_and_nothing_that_it_forbids(want, never, expected):
    doc = record_to_doc(spacy.blank("en"), next(parse_markup(MARKED)))
    probe = {"want": [x.split() for x in want], "never": [x.split() for x in never]}
    assert passes(probe, doc._.relations) == expected
