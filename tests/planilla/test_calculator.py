"""The calculator sheet."""

import random

import pytest

import xlkappa
from tests.planilla.engines import ERROR
from workbook_templates.model.calculator import OWN_COUNTS


def typed(planilla, table, case=OWN_COUNTS):
    planilla.reset()
    planilla.put("calc_case", [[case]])
    if table:
        planilla.put("Calculator!C11", table)
    return planilla


def test_it_opens_on_the_example(two):
    typed(two, [])
    figures = [two[f"calc_{name}"] for name in ("po", "pe", "kappa", "se", "low", "high", "z", "p")]
    assert figures == pytest.approx([0.7, 0.5, 0.4, 0.1296, 0.146, 0.654, 2.887, 0.004], abs=5e-4)
    assert two["calc_band"] == "fair"
    assert "example" in two.get("Calculator!B3")


@pytest.mark.parametrize(
    ("case", "kappa", "words"),
    [("Nearly all positive", 38 / 163, "paradox"), ("At random", 0, "no more often than chance")],
)
def test_a_case_takes_the_place_of_her_counts_and_says_so(two, case, kappa, words):
    assert typed(two, [[9, 1], [1, 9]], case)["calc_kappa"] == pytest.approx(kappa, abs=1e-12)
    assert words in two["calc_reading"]
    assert "not of your counts" in two.get("Calculator!B3")


@pytest.mark.parametrize("size", [2, 3, 6, 10])
def test_random_counts(two, size):
    draw = random.Random(size)
    table = [[draw.randrange(4) + 9 * (i == j) for j in range(size)] for i in range(size)]
    if size == 6:  # a point of the scale that nobody used
        table = [[n * (2 not in (i, j)) for j, n in enumerate(row)] for i, row in enumerate(table)]
    typed(two, [[n or None for n in row] for row in table])
    core = xlkappa.kappa_from_table(table)
    weighted = [xlkappa.kappa_from_table(table, weights).value for weights in ("linear", "quadratic")]
    found = [two[f"calc_{name}"] for name in ("n", "kappa", "low", "high", "linear", "quadratic")]
    assert found == pytest.approx([core.n, core.value, *core.confidence_interval(), *weighted], abs=1e-9)


def test_counts_pasted_as_text_are_counts(two):
    assert typed(two, [["20", " 5 ", " "], [10, "15", None]])["calc_kappa"] == pytest.approx(0.4)


@pytest.mark.parametrize("count", [-1, 0.4, "x", "1,500", "1.500", ERROR])
def test_anything_but_a_count_is_refused(two, count):
    assert typed(two, [[20, count], [10, 15]])["calc_headline"] == "No result"
    assert "whole numbers" in two.get("Calculator!B3")


def test_totals_are_not_a_category(two):
    assert typed(two, [[20, 5, 25], [10, 15, 25], [30, 20, 50]])["calc_headline"] == "No result"
    assert "totals" in two.get("Calculator!B3")


def test_one_category_is_undefined(two):
    assert typed(two, [[7]])["calc_headline"] == "undefined"


def test_a_renamed_category_heads_its_column(two):
    typed(two, [[44, 3], [2, 1]]).put("Calculator!B11", [["Present"]])
    assert two.get("Calculator!C10") == "Present"
    assert "“Present” takes 93%" in two["calc_reading"]
