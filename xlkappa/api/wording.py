"""Errors leave the Python interface in words."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from xlkappa.language import Language, language
from xlkappa.language.messages import describe
from xlkappa.problems import InputError

P = ParamSpec("P")
R = TypeVar("R")


def worded(function: Callable[P, R]) -> Callable[P, R]:
    """In the language of the call's `lang`, or of the result whose method it is."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return function(*args, **kwargs)
        except InputError as error:
            lang, own = kwargs.get("lang"), getattr(args[0], "_language", None) if args else None
            _ = own if isinstance(own, Language) else language(lang if isinstance(lang, str) else None)
            error.args = ("\n".join(map(str, error.doubts)) or describe(error.problem, _).message,)
            raise

    return call
