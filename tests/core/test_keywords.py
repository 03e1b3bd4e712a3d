"""Python's own ways of saying things to `analyze`, and what its result remembers."""

import numpy as np
import pytest
from pytest import approx

import xlkappa

# Ids, a gold standard, and two coders whose kappa is (0.7 - 0.5) / (1 - 0.5).
FIRST, SECOND = [1] * 25 + [2] * 25, [1] * 20 + [2] * 5 + [1] * 10 + [2] * 15
ARRAY = np.array([range(101, 151), [*FIRST[1:], 1], FIRST, SECOND]).T


@pytest.mark.parametrize(
    "columns",
    [
        {"coders": np.arange(2, 4)},
        {"unit": 0, "gold": 1},
        {"coders": [2, 3], "by": np.int64(1)},
        {"role": {0: "unit", 1: "unused"}},
    ],
)
def test_every_column_of_an_array_is_counted_from_0(columns):
    analysis = xlkappa.analyze(ARRAY, **columns)
    assert (analysis.coders, analysis["kappa"].value) == (("3", "4"), approx(0.4))


@pytest.mark.parametrize("off", [0, np.False_])
def test_a_switch_is_off_for_any_false_value(off):
    codes = {"Ana": ["a", "b", "A", "b"], "Bea": ["a", "b", "a", "b"]}
    assert xlkappa.analyze(codes, merge_lookalikes=off)["kappa"].value == approx((3 / 4 - 3 / 8) / (5 / 8))


def test_a_report_never_replaces_its_plan_and_says_so_in_its_own_language(tmp_path):
    codes, plan = {"Ana": FIRST, "Bea": SECOND}, tmp_path / "plan.json"
    xlkappa.analyze(codes).plan.save(plan)
    with pytest.raises(xlkappa.InputError, match="archivos de entrada"):
        xlkappa.analyze(codes, plan=plan, lang="es").save(plan, force=True)
