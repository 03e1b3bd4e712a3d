"""What a screen or an action is given: her kept work, what she has just sent, and ways to reply."""

import base64
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

from xlkappa.hosts.app.frame import Host
from xlkappa.hosts.app.store import Store
from xlkappa.language import Language
from xlkappa.language.messages import describe
from xlkappa.problems import Problem

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., None])
ACTIONS: set[Callable[..., None]] = set()


def action(function: F) -> F:
    """Lets the page call it. If it raises an InputError, that is shown, and nothing that it did is kept."""
    ACTIONS.add(function)
    return function


@dataclass
class Session:
    store: Store
    host: Host
    language: Language
    screen: str = "start"
    at: dict[str, str] = field(default_factory=dict)  # what follows the screen's name in the address
    fields: dict[str, str] = field(default_factory=dict)  # of the form, or of the one field, that acted
    files: list[str] = field(default_factory=list)  # a reference to each file that came with the action
    reply: dict[str, Any] = field(default_factory=dict)

    def kept(self, name: str) -> dict[str, Any]:
        """JSON to change in place. It outlives the tab, as does every file whose reference it holds."""
        return self.store.kept.setdefault(name, {})

    def path(self, reference: str) -> Path:
        """The app's own copy, under the name that her file had."""
        return self.store.folder / reference

    def new_file(self, name: str, content: bytes) -> str:
        reference = self.store.new_reference(name)
        self.path(reference).write_bytes(content)
        return reference

    def cached(self, name: str, key: Hashable, make: Callable[[], T]) -> T:
        """One value is remembered under each name, for as long as its key is the same."""
        cache = self.store.cache
        if name not in cache or cache[name][0] != key:
            cache.pop(name, None)  # before the new one takes as much memory again
            cache[name] = key, make()
        return cast(T, cache[name][1])

    def explained(self, problem: Problem) -> str:
        return self.store.without_folders(describe(problem, self.language).message)

    def go(self, screen: str, /, **at: object) -> None:
        self.screen, self.at = screen, {name: str(value) for name, value in at.items()}

    def say(self, text: str) -> None:
        """Shown for a moment, and read out by a screen reader."""
        self.reply["say"] = text

    def focus(self, element_id: str) -> None:
        """With "", the focus and the scroll stay where they are although the address changes."""
        self.reply["focus"] = element_id

    def download(self, name: str, content: bytes) -> None:
        self.reply["download"] = {"name": name, "base64": base64.b64encode(content).decode()}
