"""`xlkappa report` on each format and layout, in a new process: time and peak memory.

With --large, also a full sheet of rows; with --csv, no other format.
The .xls and .ods files need LibreOffice to make them.
"""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import xlsxwriter

from benchmarks.common import REPORT, coded, duration, print_heading, print_row, run

NAMES = np.array(["acceso", "costo", "trato", "distancia", "horario", "información"])
FULL_SHEET, XLS_ROWS = 1_048_575, 65_535  # under the header


def wide(rows):
    yield "id", "Ana", "Bea"
    yield from zip(range(1, rows + 1), *NAMES[coded(rows, 3 if rows < 99 else 6).T].tolist(), strict=True)


def with_text(rows):
    for unit, *codes in wide(rows):
        yield unit, "texto" if unit == "id" else f"Me dijeron que volviera otro día, caso {unit}", *codes


def long(rows):
    """Five ratings for each unit, from up to 5,000 coders."""
    units, coders = rows // 5, min(5000, max(5, rows // 200))
    first = np.random.default_rng(0).integers(coders, size=(units, 1))
    who = ((first + np.arange(5)) % coders).ravel().tolist()
    yield "id", "coder", "code"
    codes = NAMES[coded(units, 3 if rows < 99 else 6, 5).ravel()].tolist()
    yield from (
        (f"u{at // 5}", f"w{coder}", code) for at, (coder, code) in enumerate(zip(who, codes, strict=True))
    )


def several_codes(rows):
    extra = np.array(["", "", ";espera", ";idioma"])[coded(rows, 4, seed=1).T]
    yield "id", "Ana", "Bea"
    yield from zip(range(rows), *np.char.add(NAMES[coded(rows, 3).T], extra).tolist(), strict=True)


def with_a_role(rows):
    """Beside two coders: the right answers, a site, and a person with five answers."""
    codes, unit = NAMES[coded(rows, 3, 3, seed=2).T].tolist(), np.arange(rows)
    yield "Ana", "Bea", "oro", "sede", "persona"
    yield from zip(*codes, (f"sede {n}" for n in unit % 4), (f"p{n}" for n in unit // 5), strict=True)


def measurements(rows):
    generator = np.random.default_rng(rows)
    yield "Ana", "Bea"
    yield from (
        (70 + 9 * generator.normal(size=(rows, 1)) + generator.normal(size=(rows, 2))).round(2).tolist()
    )


def panel(rows):
    yield "Ítem", *(f"Juez {n}" for n in range(1, 6))
    yield from ((f"P{n}", *row) for n, row in enumerate((coded(rows, 4, 5) + 1).tolist(), 1))


def save(path, rows, encoding="cp1252", separator=";"):
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding=encoding) as file:
            csv.writer(file, delimiter=separator).writerows(rows)
    elif path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
            sheet = book.add_worksheet()
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    else:
        profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
        convert = [
            "--convert-to",
            path.suffix[1:],
            "--outdir",
            path.parent,
            save(path.with_suffix(".xlsx"), rows),
        ]
        plain_path = os.environ | {"PATH": os.defpath}
        subprocess.run(
            [shutil.which("soffice"), profile, "--headless", *convert],
            env=plain_path,
            check=True,
            capture_output=True,
        )
    return path


def measured(*arguments, runs):
    best = min(run(*REPORT, *arguments) for _ in range(runs))
    return f"{duration(best.seconds)}, {best.peak_bytes / 1e6:.0f} MB"


def main():
    sizes = [20, 10_000, *[FULL_SHEET] * ("--large" in sys.argv)]
    with tempfile.TemporaryDirectory() as folder:
        cases = [
            ("CSV", wide, "csv", []),
            ("CSV with the answers' text", with_text, "csv", []),
            ("CSV, long, up to 5,000 coders", long, "csv", []),
            ("CSV, several codes in a cell", several_codes, "csv", ["--split", ";"]),
            ("CSV, writing the workbook", wide, "csv", ["-o", Path(folder, "report.xlsx"), "--force"]),
            *(
                (f"CSV, {flag}", with_a_role, "csv", ["--coders", "Ana,Bea", flag, column])
                for flag, column in (("--gold", "oro"), ("--by", "sede"), ("--cluster", "persona"))
            ),
            ("CSV, measurements", measurements, "csv", ["--level", "interval"]),
            ("CSV, a panel of five", panel, "csv", ["--order", "1,2,3,4"]),
            (".xlsx", wide, "xlsx", []),
            *[(".xls", wide, "xls", []), (".ods", wide, "ods", [])] * bool(shutil.which("soffice")),
        ]
        cases = [case for case in cases if case[2] == "csv" or "--csv" not in sys.argv]
        print_heading("File", *(f"{rows:,} rows" for rows in sizes))
        for name, make, suffix, flags in cases:
            cells = [
                "past the format's rows"
                if suffix == "xls" and rows > XLS_ROWS
                else measured(
                    save(Path(folder, f"data.{suffix}"), make(rows)), *flags, runs=2 if rows > 10_000 else 3
                )
                for rows in sizes
            ]
            print_row(name, *cells)


if __name__ == "__main__":
    main()
