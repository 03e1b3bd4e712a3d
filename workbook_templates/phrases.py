"""Formulas that produce text, worded as `xlkappa.language` does, whatever the locale."""

from collections.abc import Iterable
from string import Formatter

from xlkappa.language import Language

_LONGEST_LITERAL = 255  # Excel refuses a workbook with a longer one
NOTHING = '""'
DASH = '"–"'


def literal(text: str) -> str:
    pieces = [text[start : start + _LONGEST_LITERAL] for start in range(0, len(text), _LONGEST_LITERAL)]
    return "&".join('"' + piece.replace('"', '""') + '"' for piece in pieces) or NOTHING


def say(template: str, /, **formulas: str) -> str:
    """A translated message with a formula in the place of each `{name}`."""
    parts = []
    for text, name, _spec, _conversion in Formatter().parse(template):
        parts += [literal(text)] if text else []
        parts += [formulas[name]] if name else []
    return "&".join(parts) or NOTHING


def first_of(cases: Iterable[tuple[str, str]], otherwise: str) -> str:
    """IFS, which Excel 2016 lacks."""
    for condition, value in reversed(list(cases)):
        otherwise = f"IF({condition},{value},{otherwise})"
    return otherwise


def rounded(value: str, digits: int | str) -> str:
    """As `xlkappa.language.rounded`: a half that floating point left just short still rounds away."""
    return f"ROUND({value}*(1+1E-12),{digits})"


def number(value: str, _: Language, digits: int | str = 3) -> str:
    """FIXED, because TEXT's format codes differ between locales."""
    other, own = (".", ",") if _.decimal(".") == "," else (",", ".")
    return f'SUBSTITUTE(FIXED({rounded(value, digits)},{digits},TRUE),"{other}","{own}")'


def shown(value: str, _: Language, digits: int = 3) -> str:
    """A figure as text, since a number format would take its decimal mark from her locale."""
    return f"IF(ISNUMBER({value}),{number(value, _, digits)},{value})"


def percent(share: str, _: Language) -> str:
    """With more digits where rounding would claim 100% or 0%."""
    margin = f"ROUND(MIN({share},1-{share}),12)"
    digits = f"IF({margin}>0,({margin}<0.005)+({share}=0.995)+({margin}<0.0005)+({margin}<0.00005),0)"
    almost_all = f"AND({margin}>0,{share}>=0.9999995)"
    figure = f"IF({almost_all},{literal('> ' + _.number(99.9999, 4))},{number(f'100*{share}', _, digits)})"
    return f"{figure}&{literal(_.percent(0).removeprefix('0'))}"


def unbroken(sentence: str) -> str:
    """So that no line ends inside an interval, or beside an equals sign."""
    for spaced in (
        " = ",
        " [",
        "95% CI",
        "IC del 95",
        *(f"{mark} {start}" for mark in ",;" for start in ("0.", "0,", "1.", "1,", "-")),
    ):
        sentence = f"SUBSTITUTE({sentence},{literal(spaced)},{literal(spaced.replace(' ', chr(0xA0)))})"
    return sentence


def shortened(label: str, most: int) -> str:
    """Cut in the middle, since labels often differ only at the end."""
    tail = most // 3
    return f'IF(LEN({label})>{most},LEFT({label},{most - tail - 1})&"…"&RIGHT({label},{tail}),{label})'


def whole_list(column: str) -> str:
    """Of a running column that puts a mark and a space before each item."""
    return f"MID([{column}#-1],3,999)"


def quoted(label: str, _: Language) -> str:
    return say(_.quoted("{label}"), label=shortened(label, 40))


def counted(n: str, one: str, many: str) -> str:
    """`one` and `many` are a message worded for 1 and for 2."""
    return f"IF({n}=1,{literal(one)},{say(many.replace('2', '{n}'), n=n)})"
