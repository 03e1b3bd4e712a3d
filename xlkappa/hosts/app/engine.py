"""The one message interface: a step goes in as JSON, and the screen that follows comes out."""

import gc
import json
import traceback
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from xlkappa.hosts.app import screens
from xlkappa.hosts.app.frame import Host, frame
from xlkappa.hosts.app.markup import Content, Html, place, tag
from xlkappa.hosts.app.session import ACTIONS, Session
from xlkappa.hosts.app.store import Store
from xlkappa.hosts.app.widgets import heading, link, notice
from xlkappa.language import language
from xlkappa.problems import InputError, Problem


class Engine:
    def __init__(self, folder: str | Path, host: Host) -> None:
        self.store, self.host = Store(Path(folder)), host
        self._dropped_files = False

    def rest(self) -> None:
        """Between steps. It loads what a result needs while she chooses her file, and collects the garbage.

        Hosts turn the collector off, since amid a step it would walk a million rows again and again.
        """
        screens.module("results")
        gc.collect(2 if self._dropped_files else 0)

    def answer(self, message: str) -> str:
        """A step has a "place" and a "lang". An action adds "do", "with", "fields" and "files"."""
        step = json.loads(message)
        session = self._session(step)
        alert = None
        try:
            if "do" in step:
                self._act(session, step)
        except Exception as error:  # whatever goes wrong, the page lives on
            alert = notice(self._told(error, session), look="error", role="alert", id="alert", tabindex=-1)
            self.store.roll_back()
            session = self._session(step)
            session.focus("alert")
        page = frame(
            session.language, self.host, session.screen, [alert, self._drawn(session)], self.store.kept
        )
        reply = {"place": place(session.screen, **session.at), "html": page}
        changes = self.store.commit()
        self._dropped_files = bool(changes["drop"])
        return json.dumps(reply | session.reply | changes)

    def _session(self, step: dict[str, Any]) -> Session:
        screen, _mark, at = step["place"].partition("?")
        screen = screen if screen in screens.NAMES and hasattr(screens.module(screen), "draw") else "start"
        return Session(self.store, self.host, language(step["lang"]), screen, dict(parse_qsl(at)))

    def _act(self, session: Session, step: dict[str, Any]) -> None:
        screen, _dot, name = step["do"].partition(".")
        function = getattr(screens.module(screen), name)
        if function not in ACTIONS:
            raise LookupError(step["do"])
        session.fields, session.files = step.get("fields", {}), self.store.receive(step.get("files", []))
        function(session, **step.get("with", {}))

    def _drawn(self, session: Session) -> Content:
        try:
            drawn: Html = screens.module(session.screen).draw(session)
        except Exception as error:
            _, failure = session.language, notice(self._told(error, session), look="error")
            return [
                heading(_("This cannot be shown")),
                failure,
                link(_("Back to the start"), "start", "button"),
            ]
        return drawn

    def _told(self, error: Exception, session: Session) -> Html:
        if isinstance(error, InputError):
            return tag("p", session.explained(error.problem))
        if isinstance(error, MemoryError):
            self.store.cache.clear()
            return tag("p", session.explained(Problem.of("out_of_memory")))
        _ = session.language
        apology = _("That failed, through a fault in xlkappa. Your work is as it was.")
        details = tag("details", tag("summary", _("Details")), tag("pre", traceback.format_exc(-4)))
        return tag("div", tag("p", apology), details)
