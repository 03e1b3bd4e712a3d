"""`xlkappa template`: a copy of the planilla."""

from pathlib import Path

import click

from xlkappa.files.atomic import writing
from xlkappa.hosts.cli.options import PATH, force_option, lang_option
from xlkappa.language import language

_ = language()
_PACKAGE = Path(__file__).parents[2]


def file_name(code: str, *, many_coders: bool) -> str:
    return f"planilla_{'multi' if many_coders else 'kappa'}{'' if code == 'es' else '_' + code}.xlsx"


def _folder() -> Path:
    """A wheel holds the workbooks inside the package, and a checkout beside it."""
    packaged = _PACKAGE / "templates"
    return packaged if packaged.is_dir() else _PACKAGE.with_name("workbook_templates")


@click.command("template", help=_("Save a workbook that gives kappa with no macros and nothing installed."))
@click.argument("output", metavar="[OUT.xlsx]", required=False, type=PATH)
@click.option("--many-coders", is_flag=True, help=_("The workbook for 3 to 8 coders."))
@lang_option
@force_option
def command(output: Path | None, many_coders: bool, force: bool) -> None:
    source = _folder() / file_name(_.code, many_coders=many_coders)
    target = output or Path()
    if target.is_dir():
        target /= source.name
    elif target.suffix.lower() != ".xlsx":
        # Excel refuses a workbook under any other extension.
        target = target.with_name(target.name + ".xlsx")
    with writing(target, force=force) as draft:
        draft.write_bytes(source.read_bytes())
    click.echo(_("Saved {path}. Open it and paste your codes into the sheet Data.", path=target))
