"""Random records, with awkward text."""

from itertools import combinations, pairwise

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from relspacy.annotation.records import KINDS, EntityRecord, MentionRecord, RelationRecord, Scope
from relspacy.formats import Record
from relspacy.formats.checks import trimmed

seeded = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
PIECES = [
    "Oslo",
    "-",
    "don't",
    ". ",
    " ",
    "  ",
    "\n",
    "\r\n",
    "\t",
    "😀",
    "北京",
    "\\n",
    "\ufeff",
    "\u2028",
]
texts = st.lists(st.sampled_from(PIECES), max_size=20).map(lambda parts: "".join(parts) + "end")


@st.composite
def spans(draw, text):
    start = draw(st.sampled_from([at for at, letter in enumerate(text) if not letter.isspace()]))
    return trimmed(text, start, draw(st.integers(start + 1, len(text))))


@st.composite
def partitions(draw, text):
    edges = sorted({0, len(text), *draw(st.lists(st.integers(0, len(text)), max_size=8))})
    parts = (trimmed(text, *pair) for pair in pairwise(edges))
    return [(start, end) for start, end in parts if start < end]


@st.composite
def records(draw):
    text = draw(texts)
    mention = st.builds(
        lambda span, kind: MentionRecord(*span, kind), spans(text), st.sampled_from(KINDS)
    )
    groups = draw(st.lists(st.lists(mention, min_size=1, max_size=3), min_size=1, max_size=4))
    entities = [
        EntityRecord(f"e{n}", draw(st.sampled_from(["PER", "город", "a:b"])), tuple(sorted(group)))
        for n, group in enumerate(groups)
    ]
    relations = [
        RelationRecord(
            *draw(
                st.permutations([head.id, tail.id]).map(lambda ends, x=label: (ends[0], x, ends[1]))
            ),
            draw(st.sampled_from([None, "sub"])),
            draw(st.sampled_from([None, 0.25])),
            tuple(draw(st.lists(spans(text), max_size=2))),
            label == "near",
        )
        for head, tail in combinations(entities, 2)
        for label in draw(st.lists(st.sampled_from(["at", "near", "per:of/x"]), unique=True))
    ]
    return Record(
        text,
        "doc 1",
        entities,
        relations,
        draw(st.none() | partitions(text)),
        draw(st.none() | partitions(text)),
        draw(st.sampled_from([Scope(), Scope(("at",), (("e0", "e0"),), False)])),
        draw(st.sampled_from([{}, {"tags": ["a", {"b": None}]}])),
    )
