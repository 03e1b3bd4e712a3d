"""BLAND_ALTMAN."""

from xlkappa.analysis import further_tables as tables
from xlkappa.formulas.declaration import Rows
from xlkappa.formulas.selection import Ranges
from xlkappa.formulas.spills import as_block
from xlkappa.language import Language
from xlkappa.language.messages import describe
from xlkappa.problems import Problem
from xlkappa.stats import scores


def bland_altman(ranges: Ranges, _: Language) -> Rows:
    ratings = ranges.ratings(scaled=True)
    error = scores.measurement_error(ratings)
    pair = scores.bland_altman(ratings) if ratings.two_coders else None
    block = as_block(table := tables.measures_table(ratings.layout.coders, pair, error, _), _)
    if pair:
        return [*block, [_("Units"), pair.n], *[[table.note]] * bool(pair.usual)]
    return [[describe(Problem.of("two_measurements", coders=ratings.n_coders), _).message], *block]
