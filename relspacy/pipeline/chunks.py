"""Groups Docs by their size, so that a component's arrays stay small."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc


def chunks(docs: Sequence[Doc], size: int) -> Iterator[list[Doc]]:
    """Whole Docs in order, until each group has `size` tokens. An empty Doc counts too."""
    start, tokens = 0, 0
    for end, doc in enumerate(docs, 1):
        tokens += len(doc) + 1
        if tokens >= size or end == len(docs):
            yield list(docs[start:end])
            start, tokens = end, 0
