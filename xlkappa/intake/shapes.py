"""Signs that a range holds something other than units by coders: a header, ids, counts."""

import re
from enum import Enum, auto

import numpy as np

from xlkappa.intake.labels import fold
from xlkappa.problems import Problem
from xlkappa.ratings import BLANK, Flags, Ints, Label, Ratings

_LARGEST_TYPED_MATRIX = 10
_ID_NAME = re.compile(
    r"(id|nro|num|numero|no?[.°]?|#|unidad|unit|caso|case|item|sujeto|subject|folio|fila|row)\.?"
    r"|id[ _].*|.*[ _]id"
)


class FirstRow(Enum):
    DIFFERING_TEXTS = auto()
    DIFFERING_VALUES = auto()
    EQUAL_VALUES = auto()
    DOUBTFUL_TEXTS = auto()  # differing texts, but a few other rows are as odd


def suspect_row(ratings: Ratings, listed: frozenset[Label] = frozenset()) -> tuple[int, FirstRow] | None:
    """The first row with two filled cells, if it may be a header: its values occur in no other row."""
    codes, categories = ratings.codes, ratings.categories
    paired = ratings.per_unit >= 2
    if not paired.any():
        return None
    row = int(paired.argmax())
    own = codes[:, row][codes[:, row] != BLANK]
    labels = [categories[code] for code in own.tolist()]
    if not listed.isdisjoint(labels) or np.isin(codes[:, row + 1 :], own).any():
        return None
    differing, texts = len(set(labels)) > 1, all(isinstance(label, str) for label in labels)
    rivals = _lone_rows(ratings) & paired
    rivals[row] = False
    if rivals.any() and not (texts and _only_numbers_below(ratings, row)):
        if not (texts and differing and 4 * rivals.sum() <= paired.sum()):
            return None
        rare = codes[:, rivals]
        if not (
            (rare == rare.max(axis=0)) | (rare == BLANK)
        ).all():  # a rare category, agreed on, is no rival
            return row, FirstRow.DOUBTFUL_TEXTS
    if not differing:
        return row, FirstRow.EQUAL_VALUES
    return row, FirstRow.DIFFERING_TEXTS if texts else FirstRow.DIFFERING_VALUES


def _lone_rows(ratings: Ratings) -> Flags:
    """The rows whose values occur in no other row."""
    unit, _, code = ratings.entries
    some_row = np.empty(len(ratings.categories), np.intp)
    some_row[code] = unit
    spread = np.zeros(len(ratings.categories), bool)
    spread[code[some_row[code] != unit]] = True
    return np.logical_not(np.bincount(unit[spread[code]], minlength=ratings.layout.units))


def _only_numbers_below(ratings: Ratings, row: int) -> bool:
    is_text = np.array([isinstance(label, str) for label in ratings.categories] + [False])
    return not is_text[ratings.codes[:, row + 1 :]].any()


def shape_problems(ratings: Ratings, *, one_block: bool) -> list[Problem]:
    """What is wrong with wide data as a whole. Two separate ranges can only have ids among them."""
    units, coders = ratings.layout.units, ratings.n_coders
    if one_block and _is_count_matrix(ratings):
        return [Problem.of("count_matrix")]
    if one_block and units <= 8 and coders >= max(5, 2 * units):
        return [Problem.of("coders_in_rows", rows=units, columns=coders)]
    if len(ratings.categories) < 5:
        return []
    return [
        Problem.of("id_column", [ratings.layout.locate(int((column != BLANK).argmax()), coder)])
        for coder, column in enumerate(ratings.codes)
        if holds_ids(ratings, coder)
    ][:1]


def _is_count_matrix(ratings: Ratings) -> bool:
    codes = ratings.codes
    if max(codes.shape) > _LARGEST_TYPED_MATRIX + 1:
        return False
    is_count = np.array([isinstance(label, int) and label >= 0 for label in ratings.categories] + [False])
    is_name = np.array([isinstance(label, str) for label in ratings.categories] + [False])
    if is_name[codes[1:, 0]].all():
        codes = codes[:, 1:]
    if is_name[codes[0]].all():
        codes = codes[1:]
    return 2 <= codes.shape[0] == codes.shape[1] <= _LARGEST_TYPED_MATRIX and bool(is_count[codes].all())


def holds_ids(ratings: Ratings, coder: int) -> bool:
    """Whether a column names the units, or is free text: it hardly repeats, and no coder follows it."""
    column = ratings.codes[coder]
    own = column[column != BLANK]
    size = len(ratings.categories)
    used = np.bincount(own, minlength=size) > 0
    distinct = int(used.sum())
    if len(own) < 5 or distinct < 0.9 * len(own):
        return False
    if ratings.positions is not None and (ratings.positions[own] % 1).any():
        return False
    if _ID_NAME.fullmatch(fold(ratings.layout.coders[coder])):
        return True
    others = np.delete(ratings.codes, coder, axis=0)
    shared = max(_overlap(used, other) for other in others) / distinct
    scaled = ratings.positions is not None
    values = np.array(
        [np.nan if isinstance(label, str) else label for label in ratings.categories] + [np.nan]
    )
    if (np.diff(values[own]) == 1).all():
        # Ranks and tidy scores also count up, but then another coder uses them too, or comes close.
        followed = (
            scaled and (np.abs(values[others] - values[column]) <= len(own) / 4).mean(axis=1).max() > 0.75
        )
        return (shared < (0.8 if len(own) >= 8 else 0.5) and not followed) or (not scaled and len(own) > 50)
    if scaled:
        largest = np.abs(values[others[others != BLANK]]).max(initial=0)
        return len(own) >= 8 and bool((values[own] % 1 == 0).all() and values[own].min() > 2 * largest)
    return len(own) > 50 or (len(own) >= 8 and shared <= 0.25)


def _overlap(used: Flags, column: Ints) -> int:
    return int((used & (np.bincount(column[column != BLANK], minlength=len(used)) > 0)).sum())
