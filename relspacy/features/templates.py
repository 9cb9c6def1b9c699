"""Which features the default classifier has. `atoms.AtomPlan` explains the notation.

A feature with a larger value is held back less by the learner's prior.
"""

from relspacy.features.context import TYPES, Bag, Template


def _templates(lines: str, *, also: tuple[str, ...] = (), value: float = 1.0) -> list[Template]:
    return [Template((*also, *line.split()), value) for line in lines.strip().splitlines()]


_STRUCTURE = """
    a.label b.label
    a.kind b.kind
    #words:a)..(b sentences
    #main:A)..(B rivals
    #types:A)..(B #commas:A)..(B
    types:A)..(B
    types:(d..(B a.place rivals
    rivals b.listed
    same_list a.listed b.listed
    brackets
    shared
    closer
    a.rank b.rank
    a.count b.count
    a.new b.new a.sentence
    a.place a.rank rivals
    negations:A)..(B
    hedges:A)..(B
"""
_WORDS = """
    words:a)..(b
    gist:A)..(B
    main:A)..(B
    frame:A)..(B
    content:A)..(B
    gist:(d..(B a.place
    gist:A)..c)
    gist:(n..(B
    words:(a-1
    words:a)+0
    words:(b-1
    words:b)+0
    words:(a-2 words:(a-1
    words:a)+0 words:a)+1
    words:(b-2 words:(b-1
    words:b)+0 words:b)+1
    gist:(B-1 rivals
    gist:(A-1 rivals
    main:A)+0 rivals
    gist:(B-2 gist:(B-1
    gist:(B-3 gist:(B-2 gist:(B-1
    main:A)+0 main:A)+1
    gist:A)+0 gist:(B-1
    gist:(A-1 gist:A)..(B
    gist:A)..(B gist:B)+0
    gist:(A-1 gist:(B-1
    content:(B-1
    content:(B-1 rivals
    content:A)+0
    content:(A-1
    content:B)+0
    content:B)+0 same_list
    content:(A-1 same_list
    content:(B-1 gist:(B-1 a.place
"""
_NAMES = """
    a.name
    b.name
    a.name b.name
    a.head
    b.head
    a.first
    b.first
    a.last_name
    b.last_name
    a.suffix
    b.suffix
    a.shape b.shape
    a.head gist:A)..(B
    b.head gist:A)..(B
    a.intro_before
    b.intro_before
    a.intro_after
    b.intro_after
    a.suffix #gist:A)..(B
    b.suffix b.length rivals
"""
_ANY_TYPES = """
    gist:A)..(B
    #gist:A)..(B sentences
    #types:A)..(B
    content:(B-1
    a.name
    b.name
"""
# One such word must be able to outweigh all the features of the statement that it cancels.
_DOUBT = """
    #negations:A)..(B
    #negations:(d..(B
    #negations:(c..(A
    negations:(A-1
    negations:(B-1
    #hedges:(d..(B
    hedges:(A-1
    hedges:(B-1
    words:s)-1
"""

GROUPS = {
    "structure": _templates(_STRUCTURE, also=TYPES),
    "words": _templates(_WORDS, also=TYPES),
    "names": _templates(_NAMES, also=TYPES),
    "any types": _templates(_ANY_TYPES),
    "doubt": _templates(_DOUBT, value=2.5),
}
TEMPLATES = [template for group in GROUPS.values() for template in group]
BAGS = [
    Bag("gist", "A)", "(B", -12, TYPES),
    Bag("gist", "A)", "(B", -8, TYPES, bigrams=True),
    Bag("content", "A)", "(B", -8),
    # One weight for "friend" in "her friend, Bo", "a friend of Bo" and "and Bo are friends".
    Bag("content", "(A", "B)", -8, value=2.0, margin=1),
    Bag("content", "A)", "(B", -4, (*TYPES, "rivals")),
    Bag("content", "A)", "(B", 4, TYPES),
    Bag("content", "(n", "(B", -4, TYPES),
    Bag("content", "(s", "(A", -4, TYPES),
    Bag("content", "B)", "s)", 4, TYPES),
    Bag("content", "(s", "(A", -8, ("a.type",), 0.7),
    Bag("content", "(s", "(B", -6, ("b.type",), 0.7),
]
