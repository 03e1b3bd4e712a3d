"""The R package builds, and passes its own check against this command line."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "r"


def test_r_cmd_check(tmp_path):
    libraries = ["Rscript", "-e", "library(jsonlite); library(testthat)"]
    if not shutil.which("Rscript") or subprocess.run(libraries, capture_output=True).returncode:
        pytest.skip("needs R with jsonlite and testthat")
    # The check looks for repositories to compare dependencies with; an empty one keeps it offline.
    repository = tmp_path / "repository"
    (repository / "src/contrib").mkdir(parents=True)
    (repository / "src/contrib/PACKAGES").touch()
    profile = tmp_path / "profile.R"
    profile.write_text(f'options(repos = c(CRAN = "{repository.as_uri()}"))\n')
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "R_PROFILE_USER": str(profile)}

    def r_cmd(*arguments):
        done = subprocess.run(
            ["R", "CMD", *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    r_cmd("build", PACKAGE)
    printed = r_cmd("check", "--no-manual", *tmp_path.glob("xlkappa_*.tar.gz"))
    assert "Status: OK" in printed, printed
