"""Values printed elsewhere, and values worked by hand."""

from pytest import approx

from tests.segments import made_up
from xlkappa import segment_agreement


def rows_of(**coders):
    return [("d", coder, *segment) for coder, segments in coders.items() for segment in segments]


def test_three_coders_as_another_implementation_has_them():
    """The example in github.com/lindanna/unitized_alpha, which follows Krippendorff et al. (2016)."""
    rows = rows_of(
        Alex=[(2, 5, 1), (9, 11, 1), (12, 20, 2)],
        Paul=[(2, 5, 1), (7, 15, 2)],
        Susan=[(2, 5, 1), (10, 15, 2)],
    )
    study = segment_agreement(rows, {"d": 20})
    results = study.alpha_binary(), study.cu_alpha(), study.ku_alpha(1), study.ku_alpha("2")
    assert list(map(float, results)) == approx([0.433, 0.779, 0.769, 0.787], abs=5e-4)


def test_krippendorffs_figure():
    """Krippendorff (2019), fig. 12.11, as the tests of the R package quallmer transcribe it."""
    rows = rows_of(
        Alex=[(0, 7, 1), (7, 13, 2), (30, 32, 5), (32, 37, 6), (37, 44, 6), (44, 60, 7)],
        Paul=[(0, 7, 1), (7, 13, 3), (13, 21, 5), (32, 44, 6)],
        Suzan=[(0, 7, 1), (7, 13, 4), (13, 21, 5), (32, 37, 6), (37, 41, 6), (41, 44, 6)],
    )
    study = segment_agreement(rows, {"d": 60})
    assert [study.ku_alpha(code).value for code in range(1, 7)] == approx([1, 0, 0, 0, 1, 1])
    assert "no text here that two coders both coded" in study.ku_alpha(7).reason


TEN_ITEMS = rows_of(A=[(0, 1, "x"), (1, 2, "x")], B=[(1, 2, "x"), (2, 3, "x"), (5, 6, "x"), (7, 8, "x")])


def test_the_ten_items_of_the_atlas_ti_manual():
    """0.6 is in the manual, and 0.095 in Krippendorff (2004, p. 224). Each item is a document."""
    rows = [(start, coder, 0, 1, code) for _, coder, start, _, code in TEN_ITEMS]
    study = segment_agreement(rows, dict.fromkeys(range(10), 1), documents="all")
    assert (study.percent().value, study.holsti().value) == approx((0.6, 1 / 3))
    assert study.alpha_binary().value == approx(0.095, abs=5e-4)


def test_touching_segments_are_one_unit():
    """In one document, two pairs of the ten items touch, and Q goes from 20 to 24."""
    assert segment_agreement(TEN_ITEMS, 10).alpha_binary().value == approx(1 - 0.4 / (168 / 376))


def test_cu_alpha_on_sets_of_codes():
    """Do = 20/60, T = 50, Q = 500, De = 1400/2000."""
    rows = rows_of(A=[(20, 30, "y"), (0, 10, "x"), (0, 10, "p")], B=[(20, 30, "y"), (0, 10, "x")])
    assert segment_agreement(rows).cu_alpha().value == approx(11 / 21)


def test_the_example_of_our_manual():
    study = segment_agreement(made_up.ROWS, made_up.LENGTHS)
    assert study.holsti().value == approx(made_up.HOLSTI)
    assert study.percent().value == approx(1 - 140 / 1000)
    assert study.alpha_binary().value == approx(made_up.ALPHA_BINARY)
    assert study.alpha_binary("barreras").value == approx(1 - 0.08 / (2 * 1560 * 440 / (2000**2 - 41560)))
    assert study.cu_alpha("emociones").value == approx(made_up.CU_EMOTIONS)
    assert study.cu_alpha().value == approx(made_up.CU_GLOBAL)
    assert study.coverage("emociones").value == approx(440 / 2000)
    assert study.by_code.coverage["barreras::costo"] == approx(160 / 240)
