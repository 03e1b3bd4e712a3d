"""What must hold for any ratings."""

import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

import xlkappa

MEASURES = {
    "kappa": lambda rows: xlkappa.kappa([row[0] for row in rows], [row[-1] for row in rows]),
    "alpha": xlkappa.alpha,
    **{
        name: lambda rows, name=name: xlkappa.agreement(rows, name)
        for name in ("fleiss", "conger", "light", "ac1", "bp")
    },
}
ORDERED = {
    "weighted kappa": lambda rows: xlkappa.kappa([r[0] for r in rows], [r[-1] for r in rows], "linear"),
    "ac2": lambda rows: xlkappa.agreement(rows, "ac1", "quadratic"),
    **{
        level: lambda rows, level=level: xlkappa.alpha(rows, level)
        for level in ("ordinal", "interval", "ratio")
    },
}
EVERY = MEASURES | ORDERED


@st.composite
def tables(draw):
    coders = draw(st.integers(2, 4))
    code = st.integers(0, 3)
    complete = st.lists(code, min_size=coders, max_size=coders)
    gappy = st.lists(code | st.none(), min_size=coders, max_size=coders)
    return draw(st.lists(complete, min_size=2, max_size=6)) + draw(st.lists(gappy, max_size=12))


def numbers(result):
    return [result.value, result.po, result.pe, *result.confidence_interval()]


def same(result):
    return approx(numbers(result), abs=1e-7, nan_ok=True)


@pytest.mark.parametrize("name", EVERY)
@given(rows=tables(), random=st.randoms())
def test_the_order_of_units_and_of_coders_does_not_matter(name, rows, random):
    expected = same(EVERY[name](rows))
    assert numbers(EVERY[name](random.sample(rows, len(rows)))) == expected
    assert numbers(EVERY[name]([row[::-1] for row in rows])) == expected


@pytest.mark.parametrize("name", MEASURES)
@given(rows=tables(), names=st.permutations(["costo", "Costo", 7, "<5"]))
def test_the_names_of_the_categories_do_not_matter(name, rows, names):
    renamed = [[None if code is None else names[code] for code in row] for row in rows]
    assert numbers(MEASURES[name](renamed)) == same(MEASURES[name](rows))


@pytest.mark.parametrize("name", EVERY)
@given(rows=tables())
def test_a_default_interval_has_width_and_holds_its_estimate(name, rows):
    result = EVERY[name](rows)
    assume(result.value > -1)
    low, high = result.confidence_interval()
    assert low <= result.value <= high <= 1
    assert low < high
    wider = result.confidence_interval(0.99)
    assert wider.low <= low and high <= wider.high


@pytest.mark.parametrize("name", EVERY)
def test_the_bootstrap_does_not_change_when_the_sheet_is_sorted(name):
    rows = [
        [(7 * i) % 4, (i * i) % 3 if i % 3 else (7 * i) % 4, None if i % 5 == 0 else i % 4] for i in range(40)
    ]
    first, second = (EVERY[name](r).confidence_interval(method="bootstrap") for r in (rows, rows[::-1]))
    assert first == approx(second, abs=1e-12)
    assert not math.isnan(first.low)
