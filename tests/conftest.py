import os

import pytest
from hypothesis import settings

from tests.support.calc import Calc, install_add_in, uno_python

os.environ["XLKAPPA_LANG"] = "en"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs Calc, R and Wine, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def needs_calc():
    if uno_python() is None:
        pytest.skip("needs LibreOffice Calc with Python scripting (python3-uno)")


@pytest.fixture(scope="session")
def plain_calc(needs_calc, tmp_path_factory):
    """Calc with nothing of ours installed."""
    with Calc(tmp_path_factory.mktemp("plain-calc")) as calc:
        yield calc


@pytest.fixture(scope="session")
def calc(needs_calc, tmp_path_factory):
    """Calc with the add-in."""
    profile = tmp_path_factory.mktemp("calc")
    install_add_in(profile)
    with Calc(profile) as calc:
        yield calc
