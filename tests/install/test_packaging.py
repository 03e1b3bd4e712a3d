"""Installed from a wheel or a git URL, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs git, and a clone")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_commands_work_with_their_translations(tmp_path, source):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *OFFLINE, "--target", site, source(tmp_path)], check=True)

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment).decode()

    assert str(site) in python("-c", "import xlkappa; print(xlkappa.__file__)")
    assert "Kappa de Cohen" in python("-m", "xlkappa", "report", "--example", "--lang", "es")
    python("-m", "xlkappa", "template", "--lang", "es")
    python("-m", "xlkappa", "build", "built", "--lang", "es")
    planilla = "planilla_kappa.xlsx"
    assert (tmp_path / planilla).read_bytes() == (ROOT / "workbook_templates" / planilla).read_bytes()
    assert (
        "Alfa de Krippendorff"
        in zipfile.ZipFile(tmp_path / "built/xlkappa.oxt").read("CalcAddIns.xcu").decode()
    )
    assert zipfile.is_zipfile(tmp_path / "built/xlkappa.xlam")
    assert (site / "xlkappa/py.typed").exists()
