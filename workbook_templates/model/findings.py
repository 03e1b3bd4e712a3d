"""What the check sheet lists, and the banner above the results."""

from collections.abc import Iterator

from workbook_templates.editions import Edition
from workbook_templates.model.doubts import EXAMPLE, FINE, NOTE, STOP, WARNING, Finding, first, obstacles
from workbook_templates.model.wording import message
from workbook_templates.phrases import NOTHING, counted, first_of, literal, number, quoted, say, whole_list
from workbook_templates.workings import Workings
from xlkappa.language import Language

_GROUPS_NAMED = 12
_SPELLINGS_NAMED = 4
_LONGEST_LIST = 110


def define(workings: Workings, edition: Edition) -> None:
    _describe_labels(workings, edition.language)
    findings = [
        *obstacles(workings, edition),
        *_answer_warnings(workings, edition),
        *_label_warnings(workings, edition),
        *_row_warnings(workings, edition),
    ]
    table = workings.table("finding", len(findings))

    def if_found(part: str) -> list[str]:
        return [f'IF([@level]=0,"",{getattr(finding, part)})' for finding in findings]

    table.add(level=[f"IF({finding.when},{finding.level},0)" for finding in findings])
    table.add(**{part: if_found(part) for part in ("what", "where", "advice", "brief")})
    table.add(is_stop=f"([@level]={STOP})*1")
    table.add_running("number", "[^number]+SIGN([@level])", "0")
    table.add_running("briefs", '[^briefs]&IF([@brief]="","",[@brief]&" ")', NOTHING)
    _banners(workings, edition)


def finding_row(number: int) -> str:
    """The row of the first finding that applies, of the second, and so on."""
    return f"SUMPRODUCT(([finding.number]<{number})*1)+1"


def _describe_labels(workings: Workings, _: Language) -> None:
    spellings = workings["spelling"]
    times = counted("[@uses]", _("once"), _("{n} times", n=2))
    spellings.add(
        quoted=f'IF([@is_first]=0,"",{quoted("[@label]", _)})',
        tally=f'IF([@own]=0,"",[@quoted]&" "&{times})',
        located=f'IF([@own]=0,"",{say(_("{tally}, first at {cell}"), tally="[@tally]", cell="[@cell]")})',
    )
    for kind in ("marker", "outside"):
        above = f"[^{kind}_list]"
        more = f'IF(LEN({above})<{_LONGEST_LIST},"; "&[@located],IF(RIGHT({above})="…","","; …"))'
        spellings.add_running(f"{kind}_list", f'{above}&IF([@is_{kind}]=0,"",{more})', NOTHING)
    for kind, flag in (("marker", "is_marker"), ("blanked", "blanked"), ("unplaced", "is_unplaced")):
        above = f"[^{kind}_names]"
        more = f'IF(LEN({above})<{_LONGEST_LIST // 2},", "&[@quoted],IF(RIGHT({above})="…","","…"))'
        spellings.add_running(f"{kind}_names", f'{above}&IF([@{flag}]=0,"",{more})', NOTHING)
    coders = workings["coder"]
    coders.add(
        first_quoted='IF([@first_id]=0,"",INDEX([spelling.quoted],[@first_id]))',
        name_is_code="SIGN([@name_id])",
        is_gap="IF([left_out]=0,0,(INDEX([cell.ids],[first_single],[@index])=0)*SIGN([@coded]))",
    )
    coders.add_running("first_row", '[^first_row]&IF([@first_id]=0,"",", "&[@first_quoted])', NOTHING)


def _answer_warnings(workings: Workings, edition: Edition) -> Iterator[Finding]:
    """An answer outlasts the cells that it was given for, so what it does stays in sight."""
    _ = edition.language
    what = say(_("Read as “not coded”, as you asked: {labels}."), labels=whole_list("spelling.blanked_names"))
    advice = _("If they are real codes, list them in the codebook.")
    yield Finding(WARNING, "SUM([spelling.blanked])>0", what, literal(advice), brief=what)
    what = say(message("alphabetical_scale", _)[0], labels="[order]")
    advice = _("Check that the codebook lists them from lowest to highest.")
    yield Finding(WARNING, "[scaled]*[alphabetical]=1", what, literal(advice), brief=what)


def _instead(template: str, value: str, edition: Edition) -> str:
    if not edition.two_coders:
        return NOTHING
    _ = edition.language
    text = say(" " + template, instead=number(value, _), value=number("[kappa]", _))
    return f'IF(AND(ISNUMBER({value}),ISNUMBER([kappa])),{text},"")'


def _label_warnings(workings: Workings, edition: Edition) -> Iterator[Finding]:
    _ = edition.language
    merged = _instead(
        _("With them all mended, kappa would be {instead}, not {value}."), "[if_merged]", edition
    )
    groups = workings.table("group", _GROUPS_NAMED)
    opens = "([spelling.groups]=[@index])*([spelling.place]=1)"
    groups.add(key=f"IF([@index]>[spelling.groups#-1],0,SUMPRODUCT({opens}*[spelling.group]))")
    for place in range(1, _SPELLINGS_NAMED + 2):
        row = f"SUMPRODUCT(([spelling.group]=[@key])*([spelling.place]={place})*[spelling.index])"
        groups.add(**{f"row_{place}": f"IF([@key]=0,0,{row})"})
    parts = ["INDEX([spelling.tally],[@row_1])"]
    for place in range(2, _SPELLINGS_NAMED + 1):
        parts.append(f'IF([@row_{place}]=0,"","; "&INDEX([spelling.located],[@row_{place}]))')
    parts.append(f'IF([@row_{_SPELLINGS_NAMED + 1}]=0,"","; …")')
    groups.add(spellings=f'IF([@key]=0,"",{"&".join(parts)})')
    alike = _("These labels look alike but count as different categories: {spellings}.")
    brief = say(
        _("Labels that look alike but count apart: {n}, such as {first} and {second}."),
        n="[flagged]",
        first="INDEX([spelling.quoted],[group.row_1#1])",
        second="INDEX([spelling.quoted],[group.row_2#1])",
    )
    for group in range(1, _GROUPS_NAMED + 1):
        key = f"[group.key#{group}]"
        yield Finding(
            WARNING,
            f"{key}*(1-[too_many_spellings])*(1-[measured])*MAX([ok],1-[like_scores])>0",
            say(alike, spellings=f"[group.spellings#{group}]"),
            literal(message("look_alike", _)[1]),
            f"INDEX([spelling.cell],[group.row_2#{group}])",
            f"{brief}&{merged}" if group == 1 else NOTHING,
        )
    as_blanks = _instead(_("As blanks, kappa would be {instead}, not {value}."), "[if_blank]", edition)
    markers = _("These labels may mean “not coded” but count as categories: {spellings}.")
    brief = say(_("{label} counts as a category."), label=first(workings, "spelling.is_marker", "quoted"))
    several = say(
        _("Labels that may mean “not coded” but count as categories: {n}."), n="SUM([spelling.is_marker])"
    )
    yield Finding(
        WARNING,
        "[markers]*[said_codes]>0",
        say(markers, spellings=whole_list("spelling.marker_list")) + "&" + as_blanks,
        literal(_("If they are real codes, list them in the codebook.")),
        first(workings, "spelling.is_marker", "cell"),
        f"IF(SUM([spelling.is_marker])=1,{brief},{several})&{as_blanks}",
    )
    yield Finding(
        WARNING,
        "SUM([spelling.is_outside])*MAX(1-[said_ordered],[all_figures])>0",
        say(
            _("These labels are not in the codebook: {spellings}."),
            spellings=whole_list("spelling.outside_list"),
        ),
        literal(_("Mend their spelling, or add them to the codebook.")),
        first(workings, "spelling.is_outside", "cell"),
        say(_("Labels outside the codebook: {n}."), n="SUM([spelling.is_outside])"),
    )


def _row_warnings(workings: Workings, edition: Edition) -> Iterator[Finding]:
    _ = edition.language

    def warning(when: str, what: str, advice: str, where: str) -> Finding:
        return Finding(WARNING, f"AND([ok]=1,{when})", what, literal(advice), where, what)

    yield warning(
        "[may_be_header]=1",
        say(_("Row {row} may be a header, and was counted as a unit."), row="[header_row]"),
        _("If it is a header, delete that row. If it is a unit, all is well."),
        '"B"&[header_row]',
    )
    uncounted = _("Column {column} seems to hold codes, and is not counted.")
    last = edition.column_of(edition.coders)
    advice = _("Only columns B to {last} are counted. If this is a coder, move the codes there.", last=last)
    yield warning("[left_holds_codes]=1", literal(uncounted.format(column="A")), advice, '"A2"')
    beyond = edition.column_of(edition.coders + 3)
    yield warning("[beyond_holds_codes]=1", literal(uncounted.format(column=beyond)), advice, f'"{beyond}2"')
    if edition.two_coders:
        advice = _("For three coders or more, use the workbook for many coders.")
        yield warning("[right_holds_codes]=1", literal(uncounted.format(column="D")), advice, '"D2"')
    stranger = first(workings, "coder.is_stranger", "column")
    yield warning(
        "SUM([coder.is_stranger])>SUM([coder.has_own_labels])",
        say(_("No label of column {column} was used by another coder."), column=stranger),
        _("Check that it holds codes, and that all coders write them the same way."),
        stranger + '&"2"',
    )
    yield warning(
        "[left_out]>0",
        say(_("Units left out for having only one code: {n}."), n="[left_out]"),
        message("units_left_out", _)[1],
        first(workings, "coder.is_gap", "column") + "&([first_single]+1)",
    )
    what, advice = message("empty_units", _)
    yield Finding(
        NOTE,
        "AND([ok]=1,[last_unit]>[rows_coded])",
        say(what, units="([last_unit]-[rows_coded])"),
        literal(advice),
        '"B"&([first_empty]+1)',
    )
    what, advice = message("constant_coder", _)
    name, label = (
        first(workings, "coder.is_constant", "name"),
        first(workings, "coder.is_constant", "only_label"),
    )
    yield warning(
        "[defined]*SUM([coder.is_constant])>0",
        say(what, coder=quoted(name, _), labels=f"INDEX([spelling.quoted],{label})"),
        advice,
        first(workings, "coder.is_constant", "column") + '&"2"',
    )


def _banners(workings: Workings, edition: Edition) -> None:
    _, sheets = edition.language, edition.sheets
    first_stop = workings.first_row("finding.is_stop")
    example = _(
        "This is the example, from the sheet {example}. Paste your codes into the sheet {data}, and your "
        "results take its place.",
        example=sheets.example,
        data=sheets.data,
    )
    see_check = literal(_("See the sheet {name}.", name=sheets.check))
    counts = say(_("To look at before you report: {n}."), n="[finding.number#-1]")
    stopped = literal(_("There is no result until the findings in red are settled."))
    levels = [("[ok]=0", STOP), ("[example]=1", EXAMPLE), (f"MAX([finding.level])={WARNING}", WARNING)]
    shown_example = (f"[level]={EXAMPLE}", literal(example))
    workings.facts(
        level=first_of([(when, str(level)) for when, level in levels], str(FINE)),
        banner=first_of(
            [
                ("[ok]=0", f'INDEX([finding.what],{first_stop})&" "&INDEX([finding.advice],{first_stop})'),
                shown_example,
                (f"[level]={WARNING}", f"[finding.briefs#-1]&{see_check}"),
            ],
            literal(_("No warnings") + "."),
        ),
        check_banner=first_of(
            [("[ok]=0", stopped), shown_example, (f"[level]={WARNING}", counts)],
            literal(_("Nothing to fix.")),
        ),
    )
