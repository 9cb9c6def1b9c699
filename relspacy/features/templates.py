"""Which features the default classifier has. `atoms.AtomPlan` explains the notation."""

from relspacy.features.context import TYPES, Bag, Template


def _typed(lines: str, value: float = 1.0) -> list[Template]:
    return [Template((*TYPES, *line.split()), value) for line in lines.strip().splitlines()]


def _plain(lines: str, value: float = 1.0) -> list[Template]:
    return [Template(tuple(line.split()), value) for line in lines.strip().splitlines()]


TEMPLATES = [
    *_typed("""
        sentences
        a.label b.label
        a.kind b.kind
        #words:a)..(b sentences
        #gist:A)..(B rivals
        #content:A)..(B
        #types:A)..(B #commas:A)..(B
        types:A)..(B
        rivals a.place
        rivals b.listed
        same_list a.listed b.listed
        brackets
        shared
        closer
        a.rank b.rank
        a.count b.count
        a.new b.new a.sentence
        a.length b.length
        a.place a.rank rivals
        negations:A)..(B
        hedges:A)..(B
    """),
    *_typed("""
        words:a)..(b
        gist:A)..(B
        frame:A)..(B
        content:A)..(B
        words:(a-1
        words:a)+0
        words:(b-1
        words:b)+0
        words:(a-2 words:(a-1
        words:a)+0 words:a)+1
        words:(b-2 words:(b-1
        words:b)+0 words:b)+1
        gist:(B-1 rivals
        gist:(B-2 gist:(B-1
        gist:(B-3 gist:(B-2 gist:(B-1
        gist:A)+0 gist:A)+1
        gist:A)+0 gist:(B-1
        gist:(A-1 gist:A)..(B
        gist:A)..(B gist:B)+0
        gist:(A-1 gist:(B-1
        content:(B-1
        content:(B-1 rivals
        content:A)+0
        content:(A-1
        content:B)+0
        content:(B-1 gist:(B-1 a.place
    """),
    *_typed("""
        a.name
        b.name
        a.name b.name
        a.head
        b.head
        a.first
        b.first
        a.last_name
        b.last_name
        a.first_name
        b.first_name
        a.suffix
        b.suffix
        a.shape b.shape
        a.head b.head
        a.head gist:A)..(B
        b.head gist:A)..(B
        a.intro_before
        b.intro_before
        a.intro_after
        b.intro_after
        a.suffix #gist:A)..(B
        b.suffix b.length rivals
    """),
    *_plain("""
        gist:A)..(B
        #gist:A)..(B sentences
        #types:A)..(B
        content:(B-1
        a.name
        b.name
        #negations:A)..(B
        negations:(A-1
        negations:(B-1
        hedges:(A-1
        hedges:(B-1
        hedges:B)+0
    """),
]
BAGS = [
    Bag("gist", "A)", "(B", -12, TYPES),
    Bag("gist", "A)", "(B", -8, TYPES, bigrams=True),
    Bag("content", "A)", "(B", -8, ()),
    Bag("content", "A)", "(B", -4, (*TYPES, "rivals")),
    Bag("content", "A)", "(B", 4, TYPES),
    Bag("content", "(s", "(A", -4, TYPES),
    Bag("content", "B)", "s)", 4, TYPES),
    Bag("content", "(s", "(A", -8, ("a.type",), 0.7),
    Bag("content", "(s", "(B", -6, ("b.type",), 0.7),
]
