"""Writing a file whole or not at all, and saying why one cannot be read or written."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from xlkappa.problems import InputError


def check_target(target: Path, *, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuse before the work starts. An input is never replaced, not even with `force`."""
    if target.exists():
        if any(source.exists() and source.samefile(target) for source in inputs):
            raise InputError("output_is_input", path=str(target))
        if not force:
            raise InputError("output_exists", path=str(target))


def check_workbook_target(target: Path, *, force: bool, inputs: Iterable[Path] = ()) -> None:
    if target.suffix.lower() != ".xlsx":
        raise InputError("output_not_xlsx", path=str(target))
    check_target(target, force=force, inputs=inputs)


@contextmanager
def writing(target: Path, *, force: bool, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Yields a draft beside `target`, which takes its place only if the block ends well."""
    check_target(target, force=force, inputs=inputs)
    try:
        with tempfile.TemporaryDirectory(prefix=".xlkappa-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written)
            check_target(target, force=force)
            draft.replace(target)
    except OSError as error:
        raise InputError("cannot_write", path=str(target), reason=error.strerror or str(error)) from error


@contextmanager
def readable(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError("file_not_found", path=str(path)) from None
    except OSError as error:
        raise InputError("cannot_read", path=str(path), reason=error.strerror or str(error)) from None
