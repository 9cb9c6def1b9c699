"""The report of an evaluation or of the experiments: text, Markdown, JSON or one HTML page."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from relspacy.display import score_tables
from relspacy.display.tables import Table, as_markdown, as_text, cell_text
from relspacy.errors import RelspacyError
from relspacy.evaluation import Evaluation
from relspacy.files import replacing

ENDINGS = (".txt", ".md", ".json", ".html")
CURVES_SHOWN = 12
MISTAKES_SHOWN = 50


@dataclass(frozen=True)
class Report:
    """One evaluation, or two to compare. `errors` adds every mistake of the first."""

    title: str
    evaluations: Sequence[tuple[str, Evaluation]]
    errors: bool = False

    @property
    def first(self) -> Evaluation:
        return self.evaluations[0][1]

    def headline(self) -> list[tuple[str, float, str]]:
        """The page's leading figures: each one's name, value and remark."""
        micro, (low, high) = self.first.micro, self.first.interval
        return [
            ("F1", micro.f1, f"95% interval {cell_text(low)} to {cell_text(high)}"),
            ("Precision", micro.precision, f"{micro.correct:,} of {micro.predicted:,} predicted"),
            ("Recall", micro.recall, f"{micro.correct:,} of {micro.gold:,} gold relations"),
        ]

    def tables(self, *, narrow: bool = False) -> list[Table]:
        tables = score_tables.evaluation_tables(self.first, narrow=narrow)
        if len(self.evaluations) == 1:
            return tables
        (name, first), (other_name, other) = self.evaluations
        return [*tables, score_tables.comparison_table(first, other, (name, other_name))]

    def to_json(self) -> dict[str, Any]:
        (name, first), *others = self.evaluations
        data = {"model": name, **first.to_json()}
        for other_name, other in others:
            data["compared_with"] = {"model": other_name, **other.to_json()}
            data["difference"] = first.compared_with(other)._asdict()
        if self.errors:
            data["errors"] = [mistake._asdict() for mistake in first.mistakes]
        return data

    def to_text(self) -> str:
        return as_text(self.tables(narrow=True) + self._listed_errors())

    def to_markdown(self) -> str:
        return as_markdown(self.tables(narrow=True) + self._listed_errors())

    def to_html(self) -> str:
        """A page that needs no other file and runs no script."""
        templates = Environment(
            loader=PackageLoader("relspacy.display"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        templates.filters["cell"] = cell_text
        labels = [label for label, counts in self.first.per_label.items() if counts.gold]
        return templates.get_template("report.html").render(
            report=self,
            setting=score_tables.setting(self.first),
            curve_labels=labels[:CURVES_SHOWN],
            mistakes=score_tables.mistake_tables(self.first),
            mistakes_shown=None if self.errors else MISTAKES_SHOWN,
        )

    def write(self, path: str | Path) -> None:
        """The file's ending picks the format."""
        formats = (self.to_text, self.to_markdown, self._json_text, self.to_html)
        content = formats[ENDINGS.index(report_ending(Path(path)))]()
        with replacing(Path(path)) as draft:
            draft.write_text(content, encoding="utf-8")

    def _json_text(self) -> str:
        return json.dumps(self.to_json(), indent=1, ensure_ascii=False) + "\n"

    def _listed_errors(self) -> list[Table]:
        return score_tables.mistake_tables(self.first) if self.errors else []


def report_ending(path: Path) -> str:
    if path.is_dir() or path.suffix.lower() not in ENDINGS:
        raise RelspacyError(f"{path}: a report is a file that ends in one of {', '.join(ENDINGS)}.")
    return path.suffix.lower()
