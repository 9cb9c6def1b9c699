"""Relation extraction for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from relspacy.annotation.views import Entity, Mention, Relation
    from relspacy.display.page import render
    from relspacy.errors import RelspacyError
    from relspacy.pipeline.explaining import explain
    from relspacy.pipeline.loading import load
    from relspacy.training import train

__all__ = ["Entity", "Mention", "Relation", "RelspacyError", "explain", "load", "render", "train"]

# spaCy imports this package with every `Language()`, so each name is imported on first use.
_MODULES = {
    "Entity": "annotation.views",
    "Mention": "annotation.views",
    "Relation": "annotation.views",
    "RelspacyError": "errors",
    "explain": "pipeline.explaining",
    "load": "pipeline.loading",
    "render": "display.page",
    "train": "training",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'relspacy' has no attribute {name!r}")
    return getattr(import_module(f"relspacy.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
