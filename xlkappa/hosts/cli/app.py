"""`xlkappa app`: the page, in her browser, on this Python."""

import os
import signal
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

import click

from xlkappa.hosts.cli.options import PATH
from xlkappa.language import LANGUAGES, language
from xlkappa.problems import InputError

_ = language()


@click.command("app", help=_("Open the app in your browser: drop a file, and get the report."))
@click.argument("files", nargs=-1, type=PATH, metavar=_("[FILE]..."))
@click.option("--no-browser", is_flag=True, help=_("Only print its address."))
@click.option("--cells", is_flag=True, hidden=True)  # JSON on stdin, from a spreadsheet's Report button
@click.option("--lang", type=click.Choice(LANGUAGES), help=_("Spanish or English. By default, yours."))
def command(files: Sequence[Path], no_browser: bool, cells: bool, lang: str | None) -> None:
    from xlkappa.hosts.app.server import Server

    given = [(path.name, _content(path)) for path in files]
    if cells:
        given = [("cells.json", sys.stdin.buffer.read())]
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit())  # so that the copies of her files go too
    with tempfile.TemporaryDirectory(prefix="xlkappa-", ignore_cleanup_errors=True) as scratch:
        try:
            server = Server(Path(scratch), _lasting_folder(), lang or "")
        except OSError as error:
            raise InputError("cannot_write", path=str(_lasting_folder()), reason=error.strerror) from None
        if given:
            uploads = [{"name": name, "token": server.uploaded([content])} for name, content in given]
            server.first_step = {"do": "start.open_cells" if cells else "start.open_files", "files": uploads}
            given.clear()
        click.echo(server.address)
        click.echo(_("The app ends when you close its tab, or with Ctrl+C."), err=True)
        if not no_browser:  # some browsers would not return until they are closed
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.run()


def _content(path: Path) -> bytes:
    from xlkappa.files.atomic import readable
    from xlkappa.files.limits import check_file_size

    with readable(path):
        check_file_size(path)
        return path.read_bytes()


def _lasting_folder() -> Path:
    """Not a roaming one, which Windows would copy to a server."""
    return Path(os.environ.get("XLKAPPA_APP_DATA") or click.get_app_dir("xlkappa-app", roaming=False))
