"""The block formulas on measurements, expert panels, a gold standard, comparisons, groups and clusters."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from xlkappa.analysis import further_tables as tables
from xlkappa.analysis.names import METHODS, capitalised, coefficient_name
from xlkappa.analysis.side_columns import GoldStudy, SideColumn, with_gold
from xlkappa.analysis.study import Study, needs_scale
from xlkappa.cells.labels import read_label
from xlkappa.cells.numbers import read_number
from xlkappa.cells.ranges import Block, column_letters
from xlkappa.cells.sheet import Counted
from xlkappa.formulas.declaration import Rows
from xlkappa.formulas.questions import Undecided
from xlkappa.formulas.selection import Order, Ranges, Unsettled
from xlkappa.formulas.spills import MAX_RESULT_ROWS, as_block, check_row
from xlkappa.formulas.words import FIRST_ROW
from xlkappa.language import Language
from xlkappa.language.messages import describe
from xlkappa.problems import Answer, Cell, InputError, Problem, Question
from xlkappa.ratings import Ints, Label
from xlkappa.report.blocks import Value
from xlkappa.stats import comparing, scores
from xlkappa.stats.distances import Metric
from xlkappa.stats.estimate import Agreement
from xlkappa.stats.gold import Accuracy
from xlkappa.stats.panels import content_validity
from xlkappa.tables.beside import filled_rows
from xlkappa.tables.choices import Option
from xlkappa.tables.variable import Variable

# An expert panel is wide and short, and its judges mostly agree, so only these are worth asking about.
_ASKED_OF_A_PANEL = ("suspect_header", "totals_in_range", "missing_labels")


def _headings(first: str, _: Language) -> list[Value]:
    return [first, _("Value"), _("95% CI low"), _("95% CI high")]


def _warnings(problems: Iterable[Problem], _: Language) -> list[list[Value]]:
    return [[f"⚠ {describe(problem, _).what}"] for problem in problems]


def _rows_of_units(variable: Variable) -> Ints:
    """Each unit's row in its range, from 0."""
    if variable.layout == "crosstab":
        raise InputError("units_unknown")
    return variable.grid.rows[variable.gathered.row_of(0)]


def _beside(variable: Variable, ratings: Block, block: Block) -> SideColumn:
    """A range with a cell for each row of the ratings."""
    across = variable.layout == "rows"
    if min(block.size) != 1:
        raise InputError("one_column_beside")
    if max(block.size) != ratings.size[across]:
        raise InputError("unequal_lengths", first=ratings.size[across], second=max(block.size))
    starts = [each.origin[across] for each in (block, ratings) if each.origin and each.sheet == ratings.sheet]
    if len(starts) == 2 and abs(starts[0] - starts[1]) == 1:
        raise InputError("ranges_out_of_step")
    rows, cells = _rows_of_units(variable), list(chain.from_iterable(block.rows))
    counted = Counted.of(cells + [None] * (int(variable.grid.rows[-1]) + 1 - len(cells)))
    header = variable.grid.header
    heading = counted.label_at(header[-1]) if header else None

    def cell(row: int) -> Cell:
        return block.cell(int(row), 0) if block.size[1] == 1 else block.cell(0, int(row))

    if variable.layout == "long" and (records := variable.records):
        listed = variable.grid.rows
        own = Counted(counted.values, counted.index[listed])
        rows = listed[filled_rows(own, records.unit_of_row(), records.row_of(0), lambda at: cell(listed[at]))]
    name = str(heading or (column_letters(block.origin[1]) if block.origin else ""))
    return SideColumn(name, Counted(counted.values, counted.index[rows]), lambda unit: cell(rows[unit]))


def bland_altman(ranges: Ranges, _: Language) -> Rows:
    ratings = ranges.ratings(scaled=True)
    error = scores.measurement_error(ratings)
    pair = scores.bland_altman(ratings) if ratings.two_coders else None
    block = as_block(table := tables.measures_table(ratings.layout.coders, pair, error, _), _)
    if pair:
        return [*block, [_("Units"), pair.n], *[[table.note]] * bool(pair.usual)]
    return [[describe(Problem.of("two_measurements", coders=ratings.n_coders), _).message], *block]


def aiken(
    items: Block, lowest: float, highest: float, relevant: float, words: Sequence[Option], _: Language
) -> Rows:
    names, block = _item_names(items, highest, words)
    if block.size[0] == 1:  # a single item
        block = replace(block, size=(2, block.size[1]))
    words = [*words] if "layout" in dict(words) else [*words, ("layout", "wide")]
    try:
        variable = Ranges([block], words).variable(scaled=True)
    except Unsettled as doubt:
        if doubt.code in _ASKED_OF_A_PANEL:
            raise
        variable = Ranges([block], [*words, ("as_given", "")]).variable(scaled=True)
    ratings = variable.ratings
    if names and variable.layout == "wide":
        rows = _rows_of_units(variable)
        layout = replace(ratings.layout, unit_name=lambda unit: names[rows[unit]] or "")
        ratings = replace(ratings, layout=layout)
    panel = content_validity(ratings, lowest, highest, None if np.isnan(relevant) else relevant)
    heading = _("Row") if variable.by_row and block.origin and not names else ""
    table = tables.validity_table(panel, _, MAX_RESULT_ROWS, heading)
    return [
        *as_block(table, _),
        *tables.validity_facts(panel, _),
        [_("Relevant from"), panel.relevant_from],
        *[[table.note]] * bool(panel.usual),
    ]


def _item_names(
    block: Block, highest: float, words: Sequence[Option]
) -> tuple[Sequence[Label | None], Block]:
    """The first column names the items if it holds different texts, or counts them past the scale's end."""
    whole = Block(block.rows, block.size, block.origin, block.sheet)
    if block.size[1] < 3 or {"coders", "layout"} & set(dict(words)):
        return [], whole
    first = Counted.of([row[0] if row else None for row in block.rows])
    names = [first.label_at(row) for row in range(len(block.rows))]
    filled = [name for name in names if name is not None]
    numbers = [number for number in map(read_number, filled) if number is not None]
    counts_up = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    if counts_up and numbers[-1] <= highest:
        if "as_given" in dict(words):
            return [], whole
        left = block.origin[1] if block.origin else 0
        others = [
            column_letters(left + at) if block.origin else str(at + 1) for at in range(1, block.size[1])
        ]
        answers = (
            Answer(Problem.of("numbers_items"), (("coders", ",".join(others)),)),
            Answer(Problem.of("is_a_judge"), (), as_is=True),
        )
        raise Undecided(Question(Problem.of("items_or_judge"), answers))
    if not counts_up and (numbers or len(set(filled)) < max(len(filled), min(2, len(names)))):
        return [], whole
    origin = block.origin and (block.origin[0], block.origin[1] + 1)
    size = block.size[0], block.size[1] - 1
    return names, Block([row[1:] for row in block.rows], size, origin, block.sheet)


def gold(
    gold: Block, coder: Block, weights: Metric, order: Order, words: Sequence[Option], _: Language
) -> Rows:
    several = min(coder.size) > 1
    ranges = Ranges([coder] if several else [coder, gold], words)
    variable = ranges.variable(order, scaled=needs_scale(weights))
    ratings = with_gold(variable, _beside(variable, coder, gold)) if several else variable.ratings
    study = GoldStudy(ratings, weights, sets=variable.plan.sets)
    block: list[Sequence[Value]] = [
        check_row([*ranges.study(weights, order).warnings, *study.warnings(variable.plan.kept)], _)
    ]
    for name, found in study.by_coder.items():
        block += _accuracy_rows(name if several else _("Measure"), found, _)
    if several:
        try:
            comparison = comparing.beside_the_others(study.ratings, study.gold, weights)
            block.append([tables.beside_people_sentence(study.name or _("Gold standard"), comparison, _)])
        except InputError as error:
            block.append([describe(error.problem, _).what])
    return block if several else block[:-1]


def _accuracy_rows(title: str, found: Accuracy, _: Language) -> Rows:
    measures = tables.gold_measures(found, _)
    return [
        _headings(title, _),
        [_("Accuracy"), *found.accuracy],
        [_("Kappa"), *found.kappa],
        [_("Macro F1"), found.macro_f1],
        [_("Balanced accuracy"), found.balanced_accuracy],
        [_("Units"), found.n],
        [],
        [
            _("Category"),
            *(
                text
                for column, _f in measures
                for text in (column.heading, _("95% CI low"), _("95% CI high"))
            ),
            _("In the gold standard"),
        ],
        *(
            [label, *(number for _c, figures in measures for number in figures.at(at)), found.in_gold[at]]
            for at, label in enumerate(found.categories[:MAX_RESULT_ROWS])
        ),
        [],
    ]


def compare(
    round1: Block,
    round2: Block,
    design: str,
    level: str,
    weights: Metric,
    order: Order,
    words: Sequence[Option],
    _: Language,
) -> Rows:
    """Cohen's kappa if it fits both rounds, else alpha."""
    rounds = [Ranges([block], words) for block in (round1, round2)]
    studies = [ranges.study(weights, order, level) for ranges in rounds]
    side_by_side = round1.origin and round2.origin and round1.origin[0] == round2.origin[0]
    if not design and side_by_side and len({study.ratings.layout.units for study in studies}) == 1:
        answers = (
            Answer(Problem.of("are_paired"), (("design", _("paired")),)),
            Answer(Problem.of("are_independent"), (("design", _("independent")),)),
        )
        raise Undecided(Question(Problem.of("paired_or_independent"), answers))
    by_kappa = all(study.main.kind.for_two for study in studies)
    before, after = (study.main if by_kappa else study.alpha for study in studies)
    tests: list[list[Value]] = []
    if design == "paired":
        scaled = before.ratings.positions is not None
        places = _same_units([ranges.variable(order, scaled=scaled) for ranges in rounds], round1, round2)
        found = comparing.paired(before, after, places)
        tests = [
            [_("Standard error of the difference"), found.se],
            ["t (Wald)", found.t],
            ["p (Wald)", found.p, _("On small samples, trust the interval more")],
        ]
    else:
        found = comparing.independent(before, after)
    _change, low, high = found.difference
    verdict = _("Agreement rose.") if low > 0 else _("Agreement fell.") if high < 0 else _("No clear change.")
    return [
        [*_headings(capitalised(coefficient_name(before, _)), _), _("Method"), _("Units")],
        [_("Round 1"), *found.first, _(METHODS[before.default_method()]), before.n],
        [_("Round 2"), *found.second, _(METHODS[after.default_method()]), after.n],
        [_("Difference"), *found.difference, "MOVER"],
        [verdict if before.defined and after.defined else _("undefined")],
        *tests,
        *_warnings((warning for study in studies for warning in study.warnings), _),
    ]


def _same_units(variables: Sequence[Variable], first: Block, second: Block) -> list[Ints]:
    """A number for each unit of each range: by its id in long data, and otherwise by its row."""
    if all(variable.layout == "long" for variable in variables):
        numbers: dict[Label, int] = {}
        layouts = (variable.ratings.layout for variable in variables)
        names = (map(layout.unit_name, range(layout.units)) for layout in layouts)
        return [np.array([numbers.setdefault(name, len(numbers)) for name in own]) for own in names]
    across = variables[0].layout == "rows"
    if first.size[across] != second.size[across]:
        raise InputError("unequal_lengths", first=first.size[across], second=second.size[across])
    if len({len(variable.grid.header) for variable in variables}) > 1:
        raise InputError("ranges_out_of_step")
    return [_rows_of_units(variable) for variable in variables]


def _with_column(ranges: Ranges, block: Block, weights: Metric, order: Order) -> tuple[Study, SideColumn]:
    study = ranges.study(weights, order)
    variable = ranges.variable(order, scaled=study.ratings.positions is not None)
    return study, _beside(variable, ranges.blocks[0], block)


def by_group(
    codes: Block, group: Block, weights: Metric, order: Order, words: Sequence[Option], _: Language
) -> Rows:
    study, column = _with_column(Ranges([codes], words), group, weights, order)
    found = comparing.by_group(study.main, *column.groups())
    table = tables.groups_table(_("Group"), capitalised(coefficient_name(study.main, _)), found, _)
    return [
        check_row(study.warnings, _),
        *as_block(table, _),
        [_("Common value"), found.common],
        ["χ²", found.chi2],
        [_("Degrees of freedom"), found.df],
        ["p", found.p],
        [table.note],
    ]


def clustered(
    codes: Block, cluster: Block, weights: Metric, order: Order, words: Sequence[Option], _: Language
) -> Rows:
    study, column = _with_column(Ranges([codes], words), cluster, weights, order)
    main = study.main
    found = comparing.clustered(main, column.groups()[0])
    return [
        check_row(study.warnings, _),
        [*_headings(capitalised(coefficient_name(main, _)), _), _("Standard error")],
        [_("Allowing for clusters"), found.value, found.low, found.high, found.se],
        [_("Ignoring clusters"), found.value, *main.interval(), found.se_ignoring_clusters],
        [_("Clusters"), found.clusters],
        [_("Units"), main.n],
    ]


def _column(block: Block, at: int) -> Block:
    origin = block.origin and (block.origin[0], block.origin[1] + at)
    return Block([row[at : at + 1] or [None] for row in block.rows], (block.size[0], 1), origin, block.sheet)


def pooled(first: Block, second: Block, words: Sequence[Option], _: Language) -> Rows:
    if first.size != second.size:
        raise InputError("unequal_blocks")
    width = max((len(block.rows[0]) for block in (first, second) if block.rows), default=0)
    tops = [[read_label(cell) for cell in block.rows[0]] if block.rows else [] for block in (first, second)]
    # Both coders head their columns with the variables' names, which alone would look like one more unit.
    named = all(isinstance(label, str) for label in tops[0]) and len(set(tops[0])) == width > 1
    named = named and not any(set(map(read_label, row)) & set(tops[0]) for row in first.rows[1:1000])
    if named and tops[0] != tops[1] and set(tops[0]) == set(tops[1]):
        raise InputError("unequal_blocks")
    said = [*words, ("header", FIRST_ROW)] if named and "header" not in dict(words) else words
    studies = [Ranges([_column(first, at), _column(second, at)], said).study() for at in range(width)]
    if not studies:
        raise InputError("no_shared_units")
    kappas: list[Agreement] = [study.plain for study in studies]
    names = [
        str(tops[0][at]) if named else column_letters(first.origin[1] + at) if first.origin else at + 1
        for at in range(width)
    ]
    return [
        check_row([warning for study in studies for warning in study.warnings], _),
        [_("Pooled kappa"), comparing.pooled(kappas)],
        [_("Variable"), _("Kappa"), _("95% CI low"), _("95% CI high"), _("Observed agreement"), _("Units")],
        *([name, k.value, *k.interval(), k.po, k.n] for name, k in zip(names, kappas, strict=True)),
    ]
