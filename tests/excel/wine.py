"""A fresh Windows under Wine, whose user has accents in her name. `.ci/wine` prepares its parts."""

import contextlib
import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path, PureWindowsPath

from pyopenvba.interpreter._objects import method
from pyopenvba.interpreter._values import EMPTY, VBAArray, VBAErrorValue, error

from tests.excel.sheets import Machine
from xlkappa.hosts.release.pack import pack_release

USER = "José María"
_CACHES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
CACHE = Path(os.environ.get("XLKAPPA_WINE") or _CACHES / "xlkappa-wine")
_SECONDS = 600


def is_prepared():
    return shutil.which("wine") and (CACHE / "wheels/requirements.txt").exists()


def on_z(path):
    return str(PureWindowsPath("Z:", path))


class Windows:
    def __init__(self, folder):
        self.prefix = folder / "prefix"
        self.home = self.prefix / "drive_c/users" / USER
        self.environment = self.home / "AppData/Local/xlkappa/xlkappa-environment"
        self.python = self.environment / "Scripts/python.exe"
        self.add_in = self.home / "AppData/Roaming/Microsoft/Excel/XLSTART/xlkappa.xlam"
        self.variables = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "XLKAPPA_LANG": "en",
            "WINEPREFIX": str(self.prefix),
            "WINEPATH": on_z(CACHE / "python"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",  # numpy crashes on Wine's own ucrtbase
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": on_z(CACHE / "wheels"),
            "PIP_COMPILE": "0",  # which halves the time to install
        }

    def __enter__(self):
        self.prefix.mkdir()
        for command in (
            ["wine", "winecfg", "-v", "win10"],
            ["wineserver", "--wait"],  # COM does not work in the session that made the prefix
            ["wineserver", f"--persistent={_SECONDS}"],
            ["wine", "cmd", "/c", "exit"],  # starts the services, which would hold a pipe open
        ):
            silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            subprocess.run(command, env=self.variables, **silent, check=True, timeout=_SECONDS)
        return self

    def __exit__(self, *exception):
        for option in ("--kill", "--wait"):  # this prefix's processes only
            subprocess.run(["wineserver", option], env=self.variables)
        shutil.rmtree(self.prefix)

    def run(self, *command, cwd=None, **variables):
        """With pipes for all three streams: Windows Python fails on a file."""
        return subprocess.run(
            ["wine", *map(str, command)],
            env=self.variables | variables,
            cwd=cwd or self.home,
            input="\n",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )

    def xlkappa(self, *arguments, **variables):
        return self.run(self.python, "-m", "xlkappa", *arguments, **variables)

    @contextlib.contextmanager
    def registry(self, key, name, value):
        assert self.run("reg", "add", key, "/v", name, "/d", value, "/f").returncode == 0
        try:
            yield
        finally:
            self.run("reg", "delete", key, "/v", name, "/f")

    def double_click(self, launcher, **variables):
        return self.run("cmd", "/c", launcher.name, cwd=launcher.parent, **variables)

    def install_release(self):
        """As she would: extract the zip and open the launcher. Excel is only a key in the registry."""
        self.run("reg", "add", r"HKCR\Excel.Application\CLSID", "/ve", "/d", "{00024500}", "/f")
        downloads = self.home / "Mis descargas (1)"
        downloads.mkdir()
        packed = pack_release(downloads)
        with zipfile.ZipFile(packed) as archive:
            archive.extractall(downloads)
        self.release = packed.with_suffix("")
        self.installation = self.double_click(self.release / "Instalar-Install-Windows.bat")

    def local(self, path):
        return self.prefix.joinpath("drive_c", *PureWindowsPath(path).parts[1:])


class WineMachine(Machine):
    """The DLL and the command line that the VBA names start the real server."""

    def __init__(self, windows, cwd=None, **variables):
        super().__init__()
        self.windows = windows
        self.host = subprocess.Popen(
            ["wine", CACHE / "python/python.exe", "-I", Path(__file__).with_name("wine_host.py")],
            env=windows.variables | variables,
            cwd=cwd or windows.home,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.host.communicate(timeout=60)

    def exists(self, path):
        return self.windows.local(path).exists()

    @method
    def LoadLibrary(self, path):
        self.libraries.append(path)
        return int(self.exists(path))

    def answer(self, module, name, arguments):
        request = [self.libraries[-1], self.commands[-1], module, name, arguments]
        print(json.dumps(request, default=_encoded), file=self.host.stdin, flush=True)
        reply = json.loads(self.host.stdout.readline())
        if "failure" in reply:
            raise error(1000, reply["failure"])
        return reply["value"]


def _encoded(value):
    if isinstance(value, VBAArray):
        return {"bounds": value.bounds, "items": value.items}
    if isinstance(value, VBAErrorValue):
        return {"error": value.number}
    assert value is EMPTY
    return None
