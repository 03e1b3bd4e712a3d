"""The Python process behind the add-in."""

import os
import signal
import subprocess
import time

import pytest
from pytest import approx

from tests.support.calc import Calc, install_add_in
from tests.support.examples import WORKED

FIVE_STEPS = WORKED["five steps"]


@pytest.fixture
def own_calc(needs_calc, tmp_path):
    install_add_in(tmp_path)
    with Calc(tmp_path, XLKAPPA_LANG="", LC_ALL="", LC_MESSAGES="", LANG="es_AR.UTF-8") as calc:
        calc.open()
        calc.put("B2", FIVE_STEPS.rows)
        calc.type("H1", "=KAPPA(B2:C21)")
        assert calc.get("H1") == approx(FIVE_STEPS.kappa)
        yield calc


def processes(calc, name):
    listing = subprocess.check_output(["ps", "-ww", "-eo", "pid=,pgid=,args="], text=True)
    rows = (line.split(None, 2) for line in listing.splitlines())
    return [int(pid) for pid, group, command in rows if int(group) == calc.office.pid and name in command]


def no_worker_is_left(calc):
    for _ in range(100):
        if not processes(calc, "xlkappa.hosts.calc.worker"):
            return True
        time.sleep(0.1)
    return False


def test_a_killed_worker_comes_back_and_ends_with_calc(own_calc):
    (worker,) = processes(own_calc, "xlkappa.hosts.calc.worker")
    os.kill(worker, signal.SIGKILL)
    own_calc.type("H2", "=KAPPA_LABEL(KAPPA(B2:C21))")
    assert own_calc.get("H2") == "considerable"  # and in the system's language
    own_calc.quit()
    assert no_worker_is_left(own_calc)


def test_the_worker_ends_when_calc_crashes(own_calc):
    assert processes(own_calc, "xlkappa.hosts.calc.worker")
    for office in processes(own_calc, "oosplash") + processes(own_calc, "soffice.bin"):
        os.kill(office, signal.SIGKILL)
    assert no_worker_is_left(own_calc)
