"""The whole report, for Python."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from xlkappa.analysis.findings import shape_findings
from xlkappa.analysis.study import Study, needs_scale
from xlkappa.api.coefficients import Order, Weights, read_ratings
from xlkappa.api.result import Result
from xlkappa.api.wording import worded
from xlkappa.intake import options
from xlkappa.present import tables
from xlkappa.present.html import html_paragraphs, html_table
from xlkappa.present.language import Language, language
from xlkappa.present.messages import Finding, describe
from xlkappa.present.sentences import estimate_text, report_sentence

if TYPE_CHECKING:
    import pandas as pd

_ROWS_IN_A_NOTEBOOK = 30


def as_frame(table: tables.Table) -> "pd.DataFrame":
    """Column names are the same in every language."""
    import pandas as pd

    return pd.DataFrame(list(table.rows), columns=[column.key for column in table.columns])


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    """`analysis["kappa"]` is one coefficient; the tables are DataFrames."""

    _study: Study
    _language: Language

    def __getitem__(self, coefficient: str) -> Result:
        return Result(self._study.estimates[coefficient])

    @property
    def sentence(self) -> str:
        return report_sentence(self._study, self._language)

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(describe(problem, self._language) for problem in self._study.findings)

    @property
    def coefficients(self) -> "pd.DataFrame":
        estimates = self._study.estimates
        return as_frame(tables.coefficients_table(estimates.values(), self._language)).set_axis(
            list(estimates)
        )

    @property
    @worded
    def crosstab(self) -> "pd.DataFrame":
        """With totals. For three or more coders, the coincidence matrix."""
        frame = as_frame(tables.crosstab_table(self._study, self._language))
        return frame.iloc[:, 1:].set_axis(frame.iloc[:, 0].tolist())

    @property
    def by_category(self) -> "pd.DataFrame":
        return as_frame(tables.category_table(self._study, self._language)).set_index("category")

    @property
    @worded
    def pairs(self) -> "pd.DataFrame":
        return as_frame(tables.pairs_table(self._study, self._language))

    @property
    def by_coder(self) -> "pd.DataFrame":
        """Alpha with each coder left out."""
        return as_frame(tables.coders_table(self._study, self._language)).set_index("coder")

    @property
    def disagreements(self) -> "pd.DataFrame":
        return as_frame(tables.disagreements_table(self._study, self._language))

    def __repr__(self) -> str:
        estimates = (estimate_text(estimate, self._language) for estimate in self._study.estimates.values())
        return "\n".join([*(f"! {finding}" for finding in self.findings), self.sentence, "", *estimates])

    def _repr_html_(self) -> str:
        study, _ = self._study, self._language
        return (
            html_paragraphs([*self.findings, self.sentence])
            + html_table(tables.coefficients_table(study.estimates.values(), _), _)
            + html_table(tables.category_table(study, _, _ROWS_IN_A_NOTEBOOK), _)
        )


@worded
def analyze(
    ratings: Any,
    *,
    level: str | None = None,
    weights: Weights = None,
    order: Order = None,
    lang: str | None = None,
) -> Analysis:
    """Everything worth knowing about a table with a row for each unit and a column for each coder."""
    metric, level = options.read_weights(weights), level and options.LEVEL(level)
    encoded = read_ratings(ratings, order, needs_scale(metric, level or "nominal"))
    study = Study(encoded, metric, level, shape_findings(encoded, one_block=True))
    return Analysis(study, language(options.LANGUAGE(lang)))
