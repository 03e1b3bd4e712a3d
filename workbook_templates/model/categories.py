"""What is known about each label, and the categories in the order that tables show them."""

from workbook_templates.editions import CATEGORIES, LONGEST_LABEL, SPELLINGS, Edition
from workbook_templates.model.labels import is_error_text, row_of
from workbook_templates.phrases import first_of, literal
from workbook_templates.workings import Table, Workings

ERROR, SLIP, OUTSIDE = 1, 2, 3  # the marks that colour a label on the data sheet
_BASE = 1000  # above any row of `spelling`, so that several such numbers pack into one


def define(workings: Workings, edition: Edition) -> None:
    spellings = workings["spelling"]
    _uses(spellings, edition)
    _kinds(spellings)
    _look_alikes(workings, spellings)
    _order(workings, spellings, edition)


def _own(formula: str, otherwise: str | int = 0) -> str:
    """Only the first spelling of a label speaks for it."""
    return f"IF([@own]=0,{otherwise},{formula})"


def _uses(spellings: Table, edition: Edition) -> None:
    coders = edition.coder_numbers
    spellings.add(**{f"by_{j}": _own(f"COUNTIF([cell.id_{j}],[@index])") for j in coders})
    paired = "+".join(f'COUNTIFS([cell.id_{j}],[@index],[cell.size],">1")' for j in coders)
    spellings.add(
        uses=f"SUM([@by_1]:[@by_{edition.coders}])",
        paired=_own(f"IF([left_out]=0,[@uses],{paired})"),
        # Spellings are listed as they first occur, so the list's length tells in which unit one came.
        unit=_own('COUNTIF([cell.seen_length],"<="&[@start])+1'),
        coder=_own(first_of([(f"INDEX([cell.id_{j}],[@unit])=[@index]", str(j)) for j in coders], "1")),
        cell=_own("CHAR(65+[@coder])&([@unit]+1)", '""'),
    )


def _kinds(spellings: Table) -> None:
    spellings.add(
        is_text="[@own]*(1-[@is_number])",
        is_error=_own(f"{is_error_text('[@label]')}*1"),
        is_long=_own(f"(LEN([@raw])>{LONGEST_LABEL + 1})*1"),
        is_outside="[@own]*(1-[example])*SIGN([codebook_size])*(1-[@listed])*([@is_error]+[@is_marker]+[@is_slip]=0)",
    )


def _look_alikes(workings: Workings, spellings: Table) -> None:
    same_group = "([spelling.group]=[@group])"
    spellings.add(
        group="[@own]*(1-[@is_error])*[@key_row]",
        is_alike="IF([@group]=0,0,(COUNTIF([spelling.group],[@group])>1)*1)",
        weight=f"[@uses]*{_BASE}-[@index]",
        place=f"IF([@is_alike]=0,0,SUMPRODUCT({same_group}*([spelling.weight]>=[@weight])))",
        # The cells to mend are those with a rarer spelling; a tie leaves that to the user.
        is_slip=f"IF([@is_alike]=0,0,(SUMPRODUCT({same_group}*([spelling.uses]>=[@uses]))>1)*1)",
        mark=f"IF([@is_error]+[@is_long]>0,{ERROR},IF([@is_slip]+[@is_marker]>0,{SLIP},{OUTSIDE}*[@is_outside]))",
    )
    spellings.add_running("groups", "[^groups]+([@place]=1)", "0")
    workings.facts(flagged="SUM([spelling.is_alike])")


def _order(workings: Workings, spellings: Table, edition: Edition) -> None:
    """The codebook's order, then numbers, then texts. It only arranges tables."""
    in_codebook = f"(1-[example])*{row_of('[@key]', 'codebook.key')}"
    numbers = "[spelling.own]*[spelling.is_figure]"
    before = (
        f"IF([@is_figure]=1,SUMPRODUCT({numbers}*([spelling.value]<[@value])),"
        f"{SPELLINGS}+SUMPRODUCT([spelling.is_text]*([spelling.key]<[@key])))"
    )
    spellings.add(
        in_codebook=_own(f"MOD({in_codebook}-1,{_BASE})"),
        rank=f"IF([@paired]=0,1E+11,(([@in_codebook]*{_BASE}+{before})*10+MIN(9,[@place]))*{_BASE}+[@index])",
    )
    workings.facts(
        labels="SUM([spelling.own])", categories='COUNTIF([spelling.paired],">0")', size="[ok]*[categories]"
    )
    label, mark = "INDEX([spelling.label],[@id])", literal(edition.language.decimal("."))
    workings.table("category", CATEGORIES).add(
        id=f"IF([@index]>[size],0,MOD(SMALL([spelling.rank],[@index]),{_BASE}))",
        name=f'IF([@id]=0,"",IF(INDEX([spelling.is_number],[@id])=1,SUBSTITUTE({label},".",{mark}),{label}))',
        uses="IF([@id]=0,0,INDEX([spelling.paired],[@id]))",
    )


def pair_key(first: str, second: str) -> str:
    return f"{first}*{_BASE}+{second}"


def of_label(column: str, label: str) -> str:
    """A column of `spelling` for the label in a cell, or 0 for a blank."""
    return f"IF({label}=0,0,INDEX([spelling.{column}],{label}))"
