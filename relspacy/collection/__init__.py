"""Many documents: reading them, large runs, exports and the index.

Each name is imported at first use, so that a search does not wait for spaCy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from relspacy.collection.documents import Collection as Collection
    from relspacy.collection.exports import to_graph as to_graph
    from relspacy.collection.exports import to_rows as to_rows
    from relspacy.collection.exports import write_facts as write_facts
    from relspacy.collection.extraction import Progress as Progress
    from relspacy.collection.extraction import Run as Run
    from relspacy.collection.extraction import extract as extract
    from relspacy.collection.extraction import extract_to_file as extract_to_file
    from relspacy.collection.fact import Fact as Fact
    from relspacy.collection.flattening import facts as facts
    from relspacy.collection.indexing import index as index
    from relspacy.collection.searching import search as search

_MODULES = {
    "Collection": "documents",
    "Fact": "fact",
    "Progress": "extraction",
    "Run": "extraction",
    "extract": "extraction",
    "extract_to_file": "extraction",
    "facts": "flattening",
    "index": "indexing",
    "search": "searching",
    "to_graph": "exports",
    "to_rows": "exports",
    "write_facts": "exports",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
