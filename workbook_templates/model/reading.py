"""From the data sheet to a number for each cell: the row of its label in the table `spelling`.

Every cell is reached by INDEX on the whole sheet, the one kind of reference that cutting, sorting,
inserting and deleting leave alone. Each distinct spelling is then interpreted once.
"""

from workbook_templates.editions import CODEBOOK_ROWS, SPELLINGS, Edition
from workbook_templates.model import labels
from workbook_templates.model.labels import SEPARATOR, cell_text, position
from workbook_templates.phrases import say
from workbook_templates.workings import Table, Workings

_WHOLE_SHEET = "$1:$1048576"
# Room for 40 of the longest labels. It also keeps a column of free text far from Excel's 32,767.
_LONGEST_LIST = 12_000
_BLOCK = 100_000  # above any row


def define(workings: Workings, edition: Edition) -> None:
    workings.alias("data", edition.sheets.data, _WHOLE_SHEET)
    workings.alias("codebook_sheet", edition.sheets.codebook, _WHOLE_SHEET)
    last = f"${edition.column_of(edition.coders)}${len(edition.example.rows) + 1}"
    workings.alias("example_sheet", edition.sheets.example, f"$A$1:{last}")
    workings.facts(
        # Google Sheets has only the rows in use, and a deleted sheet has none.
        data_rows="IFERROR(ROWS([data]),0)",
        in_unit_column=filled_in_column(1),
        example="AND([data_rows]>0,[in_unit_column]+SUM([coder.filled])=0)*1",
    )
    _cells(workings, edition)
    _spellings(workings)
    _coders(workings, edition)
    _codebook(workings)


def filled_in_column(column: int) -> str:
    """Below the heading, however far down."""
    return f'IFERROR(COUNTIF(INDEX([data],0,{column}),"<>")-NOT(ISBLANK(INDEX([data],1,{column}))),0)'


def cell_table(workings: Workings, edition: Edition) -> Table:
    return Table(workings, "cell", edition.units)


def _cells(workings: Workings, edition: Edition) -> None:
    cells, coders = cell_table(workings, edition), edition.coder_numbers
    for j in coders:
        own = f'IF(ROW()>[data_rows],"",{cell_text(f"INDEX([data],ROW(),{j + 1})")})'
        example = cell_text(f"INDEX([example_sheet],ROW(),{j + 1})")
        cells.add_with_head(f"raw_{j}", f"IF([example]=1,{example},{own})", len(edition.example.rows), own)

    def if_new(j: int) -> str:
        earlier = "".join(f"&[@raw_{i}]&{SEPARATOR}" for i in range(1, j))
        return f'IF(ISERROR({position(f"[@raw_{j}]", f"[^seen]{earlier}")}),[@raw_{j}]&{SEPARATOR},"")'

    all_known = f"ISNUMBER({'+'.join(position(f'[@raw_{j}]', '[^seen]') for j in coders)})"
    longer = "&".join(["[^seen]", *map(if_new, coders)])
    # The list opens with the empty text, so that a blank is never new.
    cells.add_running(
        "seen",
        f"IF(LEN([^seen])>{_LONGEST_LIST},[^seen],IF({all_known},[^seen],{longer}))",
        f"{SEPARATOR}&{SEPARATOR}",
    )
    for j in coders:
        after = f"{position(f'[@raw_{j}]', '[spelling.ids#-1]')}+LEN([@raw_{j}])+2"
        found = f"MID([spelling.ids#-1],{after},3)-100"
        cells.add(**{f"id_{j}": f"IF(LEN([@raw_{j}])=0,0,IFERROR({found},0))"})
    workings.block("ids", "cell.id_1", f"cell.id_{edition.coders}")
    cells.add(size="+".join(f"SIGN([@id_{j}])" for j in coders))
    row = f"[@id_1]:[@id_{edition.coders}]"
    cells.add(differs=f"(MAX({row})*[@size]>SUM({row}))*1")
    cells.add(seen_length="LEN([@seen])", by_size=f"MIN([@size],2)*{_BLOCK}+ROW()-1")

    def unit(place: str) -> str:
        """Among the rows sorted into the empty ones, those with one code, and the rest."""
        return f"MOD(SMALL([cell.by_size],{place}),{_BLOCK})"

    short = f"{edition.units}-[paired]"
    workings.facts(
        first_empty=unit("1"),
        first_single=f"IF([left_out]=0,0,{unit(f'{short}-[left_out]+1')})",
        first_unit=f"IF([paired]=0,0,{unit(f'{short}+1')})",
        last_unit=f"MAX(IF([left_out]=0,0,{unit(short)}),{unit(str(edition.units))})",
        # Counting first makes an engine work down the column, not recurse up it from the last row.
        seen="INDEX([cell.seen],COUNTA([cell.seen]))",
        too_many_spellings=f"OR(LEN([seen])>{_LONGEST_LIST},LEN([seen])>[spelling.end#-1])*1",
        paired='COUNTIF([cell.size],">1")',
        left_out="COUNTIF([cell.size],1)",
    )


def _spellings(workings: Workings) -> None:
    spellings = workings.table("spelling", SPELLINGS)
    # MID, because FIND's own starting place miscounts emoji in Calc 7.4.
    length = f"FIND({SEPARATOR},MID([seen],[^end]+1,999))"
    spellings.add_running("end", f"[^end]+IF([^end]<LEN([seen]),{length},0)", "2")
    spellings.add_with_head("start", "2", 1, "[^end]")
    spellings.add(raw="MID([seen],[@start]+1,MAX(0,[@end]-[@start]-1))")
    labels.add_label(spellings)
    labels.add_look_alike_key(spellings)
    labels.add_first_row(spellings, "label")
    labels.add_first_row(spellings, "key")
    # Each spelling, followed by its label's row in three digits.
    entry = f"{SEPARATOR}&[@raw]&{SEPARATOR}&(100+[@label_row])"
    spellings.add_running("ids", f'[^ids]&IF(LEN([@raw])=0,"",{entry})', SEPARATOR)


def _coders(workings: Workings, edition: Edition) -> None:
    _, numbers = edition.language, edition.coder_numbers
    coders = workings.table("coder", edition.coders)
    example, own = (cell_text(f"INDEX([{sheet}],1,[@index]+1)") for sheet in ("example_sheet", "data"))
    coders.add(
        filled=[filled_in_column(j + 1) for j in numbers],
        read=[f'SUMPRODUCT(([cell.raw_{j}]<>"")*1)' for j in numbers],
        raw=f"IF([example]=1,{example},{own})",
    )
    labels.add_label(coders)
    coders.add(
        name=f"IF(LEN([@label])=0,{say(_('Coder {n}'), n='[@index]')},LEFT([@label],40))",
        coded=[f'COUNTIF([cell.id_{j}],">0")' for j in numbers],
    )
    workings.facts(coders='COUNTIF([coder.coded],">0")')


def _codebook(workings: Workings) -> None:
    codebook = workings.table("codebook", CODEBOOK_ROWS)
    cell = "INDEX([codebook_sheet],[@index]+1,1)"
    codebook.add(raw=f'IF([@index]<[codebook_rows],{cell_text(cell)},"")')
    labels.add_label(codebook)
    labels.add_look_alike_key(codebook)
    labels.add_first_row(codebook, "label")
    labels.add_first_row(codebook, "key")
    codebook.add(used_row="SIGN([@label_row])*[@index]")
    workings.facts(
        codebook_rows="IFERROR(ROWS([codebook_sheet]),0)", codebook_size="MAX([codebook.used_row])"
    )
