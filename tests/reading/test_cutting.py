"""Delimited text is cut as the csv module cuts it."""

import csv
import io
import random
from itertools import zip_longest
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

import xlkappa
from xlkappa.files.cutting import cut
from xlkappa.files.delimited import read_delimited
from xlkappa.problems import InputError


def by_the_csv_module(text):
    """The columns, or the row with broken quotes."""
    rows = []
    try:
        rows.extend(row or [""] for row in csv.reader(io.StringIO(text, ""), delimiter=";", strict=True))
    except csv.Error:
        return len(rows) + 1
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def by_us(text, encoding):
    try:
        columns = [column.counted() for column in cut(Path("a.csv"), text.encode(encoding), encoding, ";")]
    except InputError as error:
        return error.problem.params["row"]
    cells = [[column.values[at] for at in column.index] for column in columns]
    assert [list(column.values) for column in columns] == [list(dict.fromkeys(own)) for own in cells]
    return cells


@pytest.mark.parametrize(("encoding", "block"), [("utf_8", 2**16), ("cp1252", 1), ("utf_8", 5)])
def test_any_jumble_of_quotes_and_breaks(monkeypatch, encoding, block):
    monkeypatch.setattr("xlkappa.files.cutting.BLOCK", block)
    chance = random.Random(block)
    pieces = ['"', '"', '""', ";", ";", ';"', '";', "\n", "\r", "\r\n", "a", "ñ", " ", "x" * 70]
    for _case in range(2500):
        text = "".join(chance.choices(pieces, k=chance.randrange(14)))
        assert by_us(text, encoding) == by_the_csv_module(text), repr(text)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("longest", [3, 9, 64, 300])
def test_many_texts_that_differ_in_one_letter(monkeypatch, quoting, longest):
    monkeypatch.setattr("xlkappa.files.spans._ROWS", 1000)
    chance = random.Random(longest)

    def cell():
        letters = ["a"] * chance.randint(1, longest)
        letters[chance.randrange(len(letters))] = chance.choice('abñ;"\n')
        return "".join(letters)

    text = io.StringIO()
    rows = ([row, cell(), cell() * (row % 9 > 0)][: 3 - (row % 50 == 0)] for row in range(6000))
    csv.writer(text, delimiter=";", quoting=quoting).writerows(rows)
    assert by_us(text.getvalue(), "utf_8") == by_the_csv_module(text.getvalue())


def test_a_blank_among_very_many_ids(tmp_path):
    path = tmp_path / "ids.csv"
    path.write_text("".join(f"{'' if row == 2500 else row};a\n" for row in range(3000)))
    assert (read_delimited(path).widths == 1).nonzero()[0].tolist() == [2500]


@pytest.mark.parametrize("shift", range(0, 50, 5))
def test_a_comma_in_every_answer_of_a_long_file(tmp_path, shift):
    path = tmp_path / "answers.csv"
    path.write_text(
        f"id{'x' * shift};texto;Ana;Bea\n" + "7;Volví otro día, y ya no estaba;costo;trato\n" * 2000
    )
    sheet = read_delimited(path)
    assert (sheet.separator, sheet.other_separators) == (";", [])


@pytest.mark.parametrize("spelling", ["{}", "{}.0", " {}"])
def test_many_ids_in_long_data_join_as_few_do(save, spelling):
    chance = random.Random(0)
    ana, bea = (chance.choices("abc", k=3000) for _coder in range(2))
    rows = [(unit, "Ana", code) for unit, code in enumerate(ana)]
    rows += [(spelling.format(unit), "Bea", code) for unit, code in enumerate(bea) if unit != 7][::-1]
    found = xlkappa.analyze(save([("id", "coder", "code"), *rows]), options=[("long", "id,coder,code")])[
        "kappa"
    ].value
    del ana[7], bea[7]
    assert found == pytest.approx(cohen_kappa_score(ana, bea))
