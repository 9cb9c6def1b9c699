"""Label Studio's JSON export: tasks, each with its annotators' regions and links."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, Field

from relspacy.annotation.records import KINDS, NAME, RelationRecord
from relspacy.errors import RelspacyError
from relspacy.formats.checks import same_words
from relspacy.formats.grouping import commonest, join_by_label
from relspacy.formats.links import SAME_ENTITY
from relspacy.formats.offsets import TOOL_UNITS, Quote, Ruler, fitting_ruler
from relspacy.formats.record import Record
from relspacy.formats.schema import Id, SpellChecked, parse
from relspacy.formats.source import Source, located, shown
from relspacy.formats.standoff import Standoff

SUBTYPE_MARK = " › "
ID_KEY = "document_id"


class _Value(SpellChecked):
    start: int
    end: int
    text: str | None = None
    labels: list[str] | None = None


class _Region(BaseModel):
    id: Id | None = None
    to_name: str = ""
    value: _Value
    meta: dict[str, Any] | None = None


class _Link(SpellChecked):
    from_id: Id
    to_id: Id
    direction: Literal["right", "left", "bi"] = "right"
    labels: list[str] | None = None


class _Result(BaseModel):
    type: str
    id: Id | None = None
    value: dict[str, Any] | None = None


class _Annotation(BaseModel):
    result: list[dict[str, Any]]
    was_cancelled: bool | None = None
    ground_truth: bool | None = None
    updated_at: str | None = None


class _Task(SpellChecked):
    id: Id | None = None
    data: dict[str, Any]
    annotations: Annotated[
        list[_Annotation] | None, Field(validation_alias=AliasChoices("annotations", "completions"))
    ] = None
    predictions: list[Any] | None = None


class _Work:
    """One annotator's results on one task."""

    def __init__(self, task: _Task, annotation: _Annotation | None) -> None:
        self.task, self.is_annotated = task, annotation is not None
        self.regions: list[_Region] = []
        self.links: list[_Link] = []
        self.others: list[_Result] = []
        for number, item in enumerate(annotation.result if annotation else ()):
            with located(f"result[{number}]"):
                result = parse(_Result, item)
                if result.type == "labels" or "labels" in (result.value or ()):
                    self.regions.append(parse(_Region, item))
                elif result.type == "relation":
                    self.links.append(parse(_Link, item))
                else:
                    self.others.append(result)


def read(source: Source) -> Iterator[Record]:
    works = []
    for where, item in source.json_items:
        with located(where):
            if isinstance(item, dict) and "annotation_id" in item and "data" not in item:
                raise RelspacyError(
                    "this is a JSON-MIN export, which has no relations. Export JSON."
                )
            if work := _chosen_work(parse(_Task, item), source):
                works.append((where, work))
    hits: Counter[str] = Counter()
    for _, work in works:
        hits.update(_quotes_found(work))
    for where, work in works:
        with located(where):
            yield _record(work, _text_key(work, hits), source)


def _chosen_work(task: _Task, source: Source) -> _Work | None:
    """The annotation marked as ground truth, or else the one changed last."""
    if task.annotations is None:  # A file for import, not an export: only predictions can be meant.
        source.skip("predictions after a task's first", len((task.predictions or ())[1:]))
        return _Work(task, parse(_Annotation, task.predictions[0]) if task.predictions else None)
    done = [annotation for annotation in task.annotations if not annotation.was_cancelled]
    if not done:
        source.skip("cancelled tasks" if task.annotations else "tasks that nobody has annotated")
        return None
    source.skip("other annotators' work on a task", len(done) - 1)
    return _Work(task, max(done[::-1], key=lambda a: (bool(a.ground_truth), a.updated_at or "")))


def _quote(value: _Value, text: str) -> str | None:
    # The editor quotes a line break as a backslash and an n.
    if value.text is None or "\\" not in value.text or value.text in text:
        return value.text
    return value.text.replace("\\n", "\n").replace("\\r", "\r")


def _quotes(regions: list[_Region], text: str) -> list[Quote]:
    return [(r.value.start, r.value.end, q) for r in regions if (q := _quote(r.value, text))]


def _texts(task: _Task) -> dict[str, str]:
    return {key: value for key, value in task.data.items() if isinstance(value, str)}


def _quotes_found(work: _Work) -> dict[str, int]:
    """How many regions stand in each of the task's strings. An export does not name its text."""
    found = {}
    for key, text in _texts(work.task).items():
        quotes = _quotes(work.regions, text)
        at = fitting_ruler(text, quotes, TOOL_UNITS)
        found[key] = sum(same_words(text[at(start) : at(end)], q) for start, end, q in quotes)
        # Even with every offset wrong, the error should quote the right string.
        found[key] += any(quote in text for _, _, quote in quotes[:10])
    return found


def _text_key(work: _Work, hits: Counter[str]) -> str:
    texts = _texts(work.task)
    if not texts:
        raise RelspacyError(f"the task's data holds no text: {shown(work.task.data)}")
    named = {region.to_name for region in work.regions}
    return max(texts, key=lambda key: (hits[key], key in named, key == "text", len(texts[key])))


def _record(work: _Work, text_key: str, source: Source) -> Record:
    meta = dict(work.task.data)
    text = meta.pop(text_key)
    document_id = meta.pop(ID_KEY) if isinstance(meta.get(ID_KEY), str) else work.task.id
    if isinstance(meta.get("meta"), dict):
        nested = meta.pop("meta")
        meta |= nested
    if not work.is_annotated:
        return Record(text, document_id, meta=meta)
    document = Standoff(text, source)
    _add_regions(document, work.regions, source)
    for result in work.others:
        document.skip_span(result.id or "", f"results of the type {result.type!r}")
    for link in work.links:
        ends = (
            (link.to_id, link.from_id) if link.direction == "left" else (link.from_id, link.to_id)
        )
        if not link.labels:
            document.check_ids(ends)
            source.skip("links without a label")
        for name in link.labels or ():
            label, _, subtype = name.partition(SUBTYPE_MARK)
            symmetric = link.direction == "bi"
            document.add_link(
                RelationRecord(ends[0], label, ends[1], subtype or None, symmetric=symmetric)
            )
    return join_by_label(document.record(document_id, meta=meta), [SAME_ENTITY], source.skipped)


def _add_regions(document: Standoff, regions: list[_Region], source: Source) -> None:
    text = document.text
    at = fitting_ruler(text, _quotes(regions, text), TOOL_UNITS)
    shown_in = [r.to_name for r in regions if _stands(r.value, text, at)]
    text_name = commonest(shown_in or [region.to_name for region in regions] or [""])
    places: dict[str, tuple[int, int]] = {}
    # A region comes once for each group of labels in the project, with or without a label.
    for number, region in sorted(enumerate(regions), key=lambda pair: not pair[1].value.labels):
        value, span_id = region.value, region.id or f"region-{number}"
        labels = value.labels or []
        if places.get(span_id) == (value.start, value.end):
            source.skip("labels of a region after its first", len(labels))
        elif region.to_name != text_name:
            document.skip_span(span_id, "regions of a task's second text")
        elif not labels:
            document.skip_span(span_id, "regions without a label")
        else:
            notes = (region.meta or {}).get("text")
            kind = next((kind for kind in KINDS if notes == [kind]), NAME)
            document.add_span(
                span_id, labels[0], at(value.start), at(value.end), _quote(value, text), kind
            )
            source.skip("labels of a region after its first", len(labels) - 1)
        places[span_id] = (value.start, value.end)


def _stands(value: _Value, text: str, at: Ruler) -> bool:
    return same_words(text[at(value.start) : at(value.end)], _quote(value, text) or "")
