"""Checks the shape of JSON input, with messages that name the key and the value."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from relspacy.errors import RelspacyError
from relspacy.formats.source import shown


def _as_id(value: Any) -> Any:
    is_whole = type(value) is int or (type(value) is float and value.is_integer())
    return str(int(value)) if is_whole else value  # pandas writes 7 as 7.0.


Id = Annotated[str, BeforeValidator(_as_id)]


class Shape(BaseModel):
    """A JSON object. Unknown keys stay in `extra`, unless they look like a slip for a known one."""

    model_config = ConfigDict(extra="allow")

    @property
    def extra(self) -> dict[str, Any]:
        return self.__pydantic_extra__ or {}


class SpellChecked(Shape):
    """For objects in which a misspelt optional key would lose annotations."""

    @model_validator(mode="after")
    def _refuse_near_misses(self) -> "SpellChecked":
        if self.extra:
            fields = type(self).model_fields
            absent = [fields[name].alias or name for name in fields.keys() - self.model_fields_set]
            for key, value in self.extra.items():
                if meant := self.meant_by(key, value, absent):
                    raise RelspacyError(f"unknown key {key!r}. Did you mean {meant!r}?")
        return self

    def meant_by(self, key: str, value: Any, absent: Collection[str]) -> str | None:
        # Annotations are lists or objects, so "n_tokens": 12 is no slip for "tokens".
        return near_miss(key, absent) if isinstance(value, list | dict) else None


def near_miss(key: str, known: Collection[str]) -> str | None:
    by_lower = {name.lower(): name for name in known}
    spelling = key.strip().lower().replace("entity", "entitie")
    close = get_close_matches(spelling, by_lower, n=1, cutoff=0.8)
    return by_lower[close[0]] if close else None


S = TypeVar("S", bound=BaseModel)


def parse(shape: type[S], value: Any) -> S:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        raise RelspacyError(_message(error.errors()[0])) from None


def _message(problem: Any) -> str:
    steps, value, kind = list(problem["loc"]), problem["input"], problem["type"]
    if kind == "missing" and isinstance(value, dict):
        key = steps.pop()
        slip = get_close_matches(key, list(map(str, value)), n=1, cutoff=0.7)
        found = f"Is {slip[0]!r} a slip for it?" if slip else f"The keys are {shown(list(value))}."
        cause = f"the key {key!r} is missing. {found}"
    elif kind == "extra_forbidden":
        cause = f"unknown key {steps.pop()!r}"
    elif kind == "value_error":
        cause = str(problem["ctx"]["error"])
    elif kind == "model_type":
        cause = f"should be an object, got {shown(value)}"
    else:
        expected = problem["msg"].removeprefix("Input ").partition(", unable")[0]
        cause = f"{expected}, got {shown(value)}"
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return f"{path.lstrip('.')}: {cause}" if path else cause
