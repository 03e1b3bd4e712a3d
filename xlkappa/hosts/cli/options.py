"""Options that several commands share."""

from pathlib import Path

import click

from xlkappa.language import LANGUAGES, language

_ = language()
PATH = click.Path(path_type=Path, readable=False)  # our own message says why a file cannot be read

# `main` has already applied it, so a command just calls `language()`.
lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    expose_value=False,
    help=_("Spanish or English. By default, yours."),
)
force_option = click.option("--force", is_flag=True, help=_("Replace the output file if it exists."))
json_option = click.option("--json", "as_json", is_flag=True, help=_("Print JSON, for other programs."))
