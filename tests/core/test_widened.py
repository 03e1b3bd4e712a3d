"""Intervals that leave their published form where the data break its assumptions. Worked by hand."""

import json
import math
import re

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import xlkappa

# Made up: 19 differences of 0 or ±1, and one wild miss of 12.
FIRST = np.arange(20) * 3.0 + 50
SECOND = FIRST - [*[1, -1] * 9, 0, 12]
DIFFERENCES = FIRST - SECOND
TAILS = stats.kurtosis(DIFFERENCES, fisher=False) - 1
SCORES = np.transpose([FIRST, SECOND])


def consistency_limits(for_low, for_high):  # Shrout and Fleiss (1979), for ICC(3,1) with two coders
    f = np.var(FIRST + SECOND) / np.var(DIFFERENCES)
    ends = f / stats.f.ppf(0.975, 19, for_low), f * stats.f.ppf(0.975, for_high, 19)
    return [(end - 1) / (end + 1) for end in ends]


def test_a_wild_miss_costs_the_icc_degrees_of_freedom():
    icc = xlkappa.icc(SCORES, "3,1")
    assert icc.confidence_interval() == approx(consistency_limits(2, 19 / TAILS))
    assert icc.confidence_interval().method == "widened"


def test_the_f_interval_can_be_asked_for():
    assert xlkappa.icc(SCORES, "3,1").confidence_interval(method="F") == approx(consistency_limits(19, 19))
    assert xlkappa.evaluate("ICC_CI", SCORES.tolist(), 95, "3,1", "F")[0] == approx(
        consistency_limits(19, 19)
    )
    with pytest.raises(xlkappa.InputError):
        xlkappa.alpha(SCORES, "interval").confidence_interval(method="F")


def test_limits_of_agreement_come_widened_and_as_published():
    found, sd, df = xlkappa.bland_altman(FIRST, SECOND), DIFFERENCES.std(ddof=1), np.array([19 / TAILS, 2])
    limit, half = 0.6 + 1.96 * sd, stats.t.ppf(0.975, 19) * sd / math.sqrt(20)
    least, most = sd * np.sqrt(df / stats.chi2.ppf([0.975, 0.025], df))
    inward, outward = math.hypot(half, 1.96 * (sd - least)), math.hypot(half, 1.96 * (most - sd))
    assert found.upper_limit == approx((limit, limit - inward, limit + outward), rel=1e-5)
    assert found.usual[1] == approx((limit, limit - half * 3**0.5, limit + half * 3**0.5))
    widths = [np.ptp(np.arctanh(each[1:])) for each in (found.concordance, found.usual[2])]
    assert widths[0] / widths[1] == approx(math.sqrt((1 + TAILS) / 2))
    row = xlkappa.evaluate("BLAND_ALTMAN", SCORES.tolist())[3]
    assert row[1:] == approx([*found.upper_limit, *found.usual[1][1:]])


def test_a_report_gives_the_usual_intervals_too(tmp_path):
    analysis = xlkappa.analyze({"Ana": FIRST, "Bea": SECOND}, level="interval", lang="en")
    analysis.save(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8").replace("\u00a0", " ")
    low, high = xlkappa.icc(SCORES).confidence_interval(method="F")
    assert f"[{low:.3f}, {high:.3f}]" in page and "Usual CI low" in page
    assert "a slip at row 20 of column 1, row 20 of column 2" in page
    assert "the intervals were widened" in json.loads(analysis.to_json())["methods"]


def wilson(hits, trials):
    return tuple(stats.binomtest(hits, trials).proportion_ci(method="wilson"))


def test_a_split_panel_counts_as_one_trial_for_each_judge():
    rows = [[4, 4, 4, 4, 1], [4, 4, 4, 4, 3]]
    found = xlkappa.content_validity(rows, 1, 4)
    assert found.v.at(0) == approx((0.8, *wilson(4, 5)))
    assert found.usual.at(0)[1:] == approx(wilson(12, 15))
    assert found.v.at(1)[1:] == approx(wilson(14, 15))
    block = xlkappa.evaluate("AIKEN_V", rows, 1, 4)
    assert (block[1][-2:], block[2][-2:]) == (approx(wilson(12, 15)), ["", ""])


def test_one_miss_takes_poissons_limit():  # Brown, Cai and DasGupta (2001): 0.0513 / n
    found = xlkappa.against_gold(["a"] * 10 + ["b"] * 10, ["a"] * 9 + ["b"] * 11)
    assert found.accuracy == approx((0.95, wilson(19, 20)[0], 1 - 0.051293 / 20), abs=1e-6)


def test_scores_against_a_gold_standard_say_that_they_are_widened(tmp_path):
    columns = {"gold": FIRST, "Bea": SECOND, "Ciro": FIRST + np.tile([1, -1], 10)}
    xlkappa.analyze(columns, gold="gold", level="interval", lang="en").save(path := tmp_path / "report.html")
    assert re.search(
        r"minus the gold standard\S+ A few differences lie far", path.read_text(encoding="utf-8")
    )
