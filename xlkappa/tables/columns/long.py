"""A row for each rating: which columns name the unit and the coder, and which hold the codes."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from xlkappa.cells.vocabulary import Heading
from xlkappa.problems import Answer, InputError
from xlkappa.ratings import pair_key
from xlkappa.tables.answers import LONG, ROWS, WIDE, references, role_of
from xlkappa.tables.choices import answer
from xlkappa.tables.columns.casting import Cast
from xlkappa.tables.grid import Column
from xlkappa.tables.headings import like_people, say_coder
from xlkappa.tables.likeness import families, holds_codes, kin, share_within

Unit = tuple[Column, ...]
_ROWS_COMPARED, _MOST_TRIED = 20_000, 25
# A unit and a coder meet once. That tells, if chance would have made this many pairs of rows repeat them:
_IF_NAMED, _IF_EVEN, _OTHERWISE = 1, 2.4, 10


def cast_long(cast: Cast) -> bool:
    """False if the table is not long, or not known to be."""
    grid, names = cast.grid, cast.choices.names("coders")
    if cast.said_layout not in ("", "long") or "variable" in cast.choices or grid.sheet.coders:
        return False
    if not cast.having("coder"):
        if names and all(grid.find(name, by_letter=not cast.said_layout) for name in names):
            return bool(cast.said_layout) and _cast_blocks(cast, list(map(grid.column, names)))
        if grid.sheet.selected and cast.said_layout:
            _cast_three_columns(cast)
        elif not _find_coder(cast):
            return False
    if cast.having("unit") or _find_unit(cast):
        cast.layout = "long"
        _find_codes(cast)
    return True


def _cast_three_columns(cast: Cast) -> None:
    if len(columns := cast.open) < 3:
        raise InputError("bad_long")
    who = next((column for column in columns if column.named(Heading.WHO)), columns[1])
    others = [column for column in columns if column is not who]
    cast.give(who, "coder")
    cast.give(next((column for column in others if column.named(Heading.UNIT)), others[0]), "unit")


def _cast_blocks(cast: Cast, coders: Sequence[Column]) -> bool:
    """Each coder's column has its own ids, to its left."""
    if not (units := cast.having("unit")):
        raise InputError("bad_long")
    for column in coders:
        ids = next((unit for unit in reversed(units) if unit.position < column.position), units[0])
        cast.give(column, "code", coder=column.title, unit_from=ids.name)
    return True


def _equal_pairs(*columns: Column) -> float:
    """How many pairs of rows are equal in these columns, and filled."""
    rows = slice(_ROWS_COMPARED)
    key, filled = columns[0].index[rows], ~columns[0].blank[rows]
    for column in columns[1:]:
        key = pair_key(key, column.index[rows], len(column.values))
        if key.max() > _ROWS_COMPARED:
            key = np.unique(key, return_inverse=True)[1]
        filled &= ~column.blank[rows]
    times = np.bincount(key[filled]).astype(float)
    return float(times @ (times - 1)) / 2


def _crosses(unit: Unit, who: Column, needed: float) -> bool:
    rows = min(len(who.index), _ROWS_COMPARED)
    if len(who.index) > rows and who.named(Heading.WHO) and not unit[0].unique:
        needed = 0  # sorted by coder, the first rows may all be one person's
    by_chance = _equal_pairs(*unit) * _equal_pairs(who) / (rows * (rows - 1) / 2)
    return by_chance >= needed and _equal_pairs(*unit, who) <= by_chance / 10


def _repeating(columns: Sequence[Column]) -> list[Column]:
    return [column for column in columns if 1 < column.distinct < column.filled][:_MOST_TRIED]


def _units_crossing(who: Column, columns: Sequence[Column], *, sure: bool) -> list[Unit]:
    """The columns, or pairs of them, that may name the units if `who` names the coders."""
    others = [column for column in columns if column is not who and not column.named(Heading.CODE)]
    others = _repeating(sorted(others, key=lambda c: (not c.named(Heading.UNIT), c.wordy, -c.distinct)))

    def needed(unit: Column) -> float:
        if sure and unit.named(Heading.UNIT):
            return _IF_NAMED
        even = len(set(unit.uses.values())) == 1 and (bool(unit.numbers) or not kin(unit, who))
        return _IF_EVEN if even else _OTHERWISE

    found: list[Unit] = [(column,) for column in others if _crosses((column,), who, needed(column))]
    if sure and not found and len(columns) > 3:
        found = [pair for pair in combinations(others[:8], 2) if _crosses(pair, who, _IF_EVEN)]
    # An id and its text, or its date, are one way to tell the units apart.
    ways = {_equal_pairs(*unit): unit for unit in reversed(found)}
    return [unit for unit in found if unit in ways.values()]


def _units_named(columns: Sequence[Column]) -> list[Unit]:
    """With several codes for a unit, a coder repeats it. Then only the headings tell."""
    return [(c,) for c in columns if c.named(Heading.UNIT) and 1 < c.distinct < len(c.index)]


def _says_who(column: Column, columns: Sequence[Column]) -> bool:
    """Not «Experto» beside «Modelo», which holds codes."""
    if not column.named(Heading.WHO) or not 1 < column.distinct < len(column.index):
        return False
    name = _examples(column)[:1]
    return bool(column.numbers) or not any(
        name[0] in c.values[:50] for c in columns if name and c is not column
    )


def _crossings(cast: Cast) -> dict[Column, list[Unit]]:
    """Each column that may name the coders, with those that would then name the units."""
    columns = [c for c in cast.grid.filled if cast.said.get(c) in (None, "unit")]
    columns = [column for column in columns if column.named(Heading.UNIT) or not column.mostly_blank]
    unsaid = [c for c in columns if c not in cast.said and not c.named(Heading.CODE, Heading.CODER)]
    named = [column for column in unsaid if _says_who(column, columns)]
    found = {}
    for who in dict.fromkeys([*named, *_repeating(sorted(unsaid, key=lambda column: column.distinct))]):
        units = _units_crossing(who, columns, sure=who in named)
        if not units and who in named:  # but «Experto» and «Alumno» on one scale are two coders
            unlike = [c for c in columns if c is not who and not (who.numbers and share_within(c, who) > 0.5)]
            units = _units_named(unlike)
        found[who] = units
    return {who: units for who, units in found.items() if units}


def _find_coder(cast: Cast) -> bool:
    grid, columns, insisted = cast.grid, cast.open, bool(cast.said_layout)
    headed_as_coders = sum(column.named(Heading.CODER) for column in columns) > 1
    if not insisted and headed_as_coders and not any(column.named(Heading.WHO) for column in columns):
        return False
    found = _crossings(cast) if len(columns) + len(cast.having("unit")) > 2 else {}
    people = set(map(str.casefold, cast.choices.names("coders")))
    named = [who for who in found if people and people <= set(map(str, who.uses))]
    named = named or [who for who in found if who.named(Heading.WHO)]
    if len(named) == 1 and not grid.sheet.selected:
        cast.give(named[0], "coder")
        return True
    if not found and insisted and cast.having("unit"):
        return True  # the coders have no names
    if not found and not insisted:
        _ask_if_stacked(cast)
    elif grid.sheet.selected:
        who, (unit, *_others) = next(iter(found.items()))
        cast.interview.ask(
            "long_range", [who.top_cell], [_as_long(columns, unit[0], who), WIDE], name=(who.title,)
        )
    elif insisted or named or not _beside_coders(columns, found):
        offered = list(found) or [column for column in columns if not column.wordy][:_MOST_TRIED]
        answers = [_column_answer("names_coders", who, role_of(who, "coder")) for who in offered]
        cells = [who.top_cell for who in offered]
        cast.interview.ask(
            "which_names_coders", cells, answers + [WIDE] * (not insisted), columns=grid.listed()
        )
    return False


def _beside_coders(columns: Sequence[Column], found: dict[Column, list[Unit]]) -> bool:
    """A person and a question cross in the same way, beside a family of coders."""
    crossing = {column for who, units in found.items() for unit in units for column in (who, *unit)}
    names = ([c.heading for c in family] for family in families(c for c in columns if c not in crossing))
    return all(who.says for who in found) and any(
        len(n) > 1 and (like_people(n) or say_coder(n)) for n in names
    )


def _as_long(columns: Sequence[Column], unit: Column, who: Column) -> Answer:
    if len(columns) == 3 and ([unit, who] == columns[:2] or who.named(Heading.WHO)):
        return LONG
    codes = [column for column in columns if column not in (unit, who)]
    return answer("layout_long", ("long", references([unit, who, *codes[-1:]])))


def _ask_if_stacked(cast: Cast) -> None:
    """Ids that come again and again beside one column of codes, with no column of names."""
    if len(columns := cast.grid.filled) == 2 and not cast.grid.sheet.selected:
        for ids, codes in (columns, columns[::-1]):
            if (
                ids.named(Heading.UNIT)
                and 2 < ids.distinct <= ids.filled / 2
                and (codes.numbers or not kin(ids, codes))
            ):
                stacked = answer("layout_stacked", ("layout", "long"), ("unit", ids.reference))
                cast.interview.ask("ids_repeat", [ids.top_cell], [stacked, WIDE], name=(ids.title,))


def _examples(column: Column) -> tuple[object, ...]:
    labels = (column.label_at(row) for row in column.grid.sampled[:60].tolist())
    return tuple(dict.fromkeys(label for label in labels if label is not None))[:3]


def _column_answer(code: str, column: Column, *options: tuple[str, str]) -> Answer:
    return answer(code, *options, name=(column.title,), labels=_examples(column))


def _find_unit(cast: Cast) -> bool:
    who, columns = cast.having("coder")[0], [column for column in cast.open if not cast.insisted(column)]
    crossing = _units_crossing(who, [*columns, who], sure=True)
    likely = [unit for unit in crossing if unit[0].named(Heading.UNIT)] or crossing or _units_named(columns)
    if len(likely) == 1 and all(column.named(Heading.UNIT, Heading.VARIABLE) for column in likely[0][1:]):
        for at, column in enumerate(likely[0]):
            cast.give(column, "variable" if at and column.named(Heading.VARIABLE) else "unit")
        return True
    answers = []
    for first, *second in dict.fromkeys([*likely, *_units_named(columns), *zip(_repeating(columns))]):
        unit, name = role_of(first, "unit"), (first.title,)
        for column in second:
            answers += [
                answer(
                    "names_variables", unit, role_of(column, "variable"), name=name, other=(column.title,)
                ),
                answer(
                    "names_units",
                    unit,
                    role_of(column, "unit"),
                    name=(*name, column.title),
                    labels=_examples(first),
                ),
            ]
        answers += [_column_answer("names_units", first, unit)] * (not second)
    answers += [ROWS, WIDE] * (not cast.said_layout)
    cast.interview.ask(
        "which_names_units", [c.top_cell for c in columns], answers, columns=cast.grid.listed()
    )
    return False


def _find_codes(cast: Cast) -> None:
    who, columns = cast.having("coder")[:1], cast.candidates()

    def about_the_coder(column: Column) -> bool:
        """It never changes for one person."""
        own = _equal_pairs(*who) if who and not column.named(Heading.CODE) and not column.siblings else 0
        return own > _OTHERWISE and _equal_pairs(*who, column) == own

    chosen = cast.grid.sheet.selected
    codes = [c for c in columns if chosen or cast.insisted(c) or (holds_codes(c) and not about_the_coder(c))]
    if not codes:
        answers = [
            _column_answer("holds_codes", column, ("codes", references([column]))) for column in columns
        ]
        answers += [WIDE] * (not cast.said_layout)
        cast.interview.ask("which_codes", [c.top_cell for c in columns], answers, columns=cast.grid.listed())
    for column in codes:
        cast.give(column, "code", variable=column.title, coder_from=who[0].name if who else "")
    cast.keep_texts()
