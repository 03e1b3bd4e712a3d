"""Delimited text cut into columns, as `csv.reader(strict=True)` would, with no Python object for a cell."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xlkappa.files.limits import check_area
from xlkappa.files.spans import Spans
from xlkappa.problems import InputError
from xlkappa.ratings import Flags, Ints

Bytes = NDArray[np.uint8]
_QUOTE, _CR, _LF = b'"\r\n'
BLOCK = 2**16  # bytes cut at a time, so that what is made of them stays in the processor's cache


class _Rows(NamedTuple):
    """The whole rows at the start of a block."""

    starts: Ints  # of each cell, without its quotes
    sizes: Ints
    widths: Ints  # of each row
    doubled: Ints  # one of each two quotes that stand for one
    end: int
    broken: bool  # the next row's quotes are


def cut(path: Path, content: bytes, encoding: str, separator: str) -> Iterator[Spans]:
    """Each column; a short row ends in empty cells. The encoding must write ASCII as ASCII."""
    if not content:
        return
    content = content if content[-1] in (_CR, _LF) else content + b"\n"
    blocks = list(_blocks(np.frombuffer(content, np.uint8), ord(separator)))
    starts, sizes, widths, doubled = (np.concatenate([rows[at] for rows in blocks]) for at in range(4))
    if blocks[-1].broken:
        raise InputError("broken_quotes", path=str(path), row=len(widths) + 1)
    if len(doubled):
        content = np.delete(np.frombuffer(content, np.uint8), doubled).tobytes()
        starts, stops = (at - doubled.searchsorted(at).astype(np.int32) for at in (starts, starts + sizes))
        sizes = stops - starts
    width = int(widths.max())
    check_area(path, len(widths), width)
    cells = Spans(content, encoding, starts, sizes)
    if width * len(widths) == len(cells):
        yield from (cells.take(slice(at, None, width)) for at in range(width))
        return
    lasts = np.cumsum(widths) - 1
    for at in range(width):
        column = cells.take(np.minimum(lasts - widths + 1 + at, lasts))
        column.sizes *= at < widths
        yield column


def _blocks(data: Bytes, separator: int) -> Iterator[_Rows]:
    at, size = 0, BLOCK
    while at < len(data):
        stop = min(at + size, len(data))
        stop += data[stop - 1 : stop + 1].tobytes() == b"\r\n"
        rows = _rows(data[at:stop], separator)
        broken = rows.broken or (stop == len(data) and at + rows.end < stop)  # a quote that never closes
        yield rows._replace(starts=rows.starts + at, doubled=rows.doubled + at, broken=broken)
        if broken:
            return
        at, size = at + rows.end, BLOCK if rows.end else 2 * size


def _rows(block: Bytes, separator: int) -> _Rows:
    is_cr, is_lf = block == _CR, block == _LF
    is_break = is_cr | is_lf
    is_mark = is_break | (block == separator)
    crlf = np.append(is_cr[:-1] & is_lf[1:], False)
    is_stop = is_mark.copy()
    is_stop[1:] ^= crlf[:-1]  # CR LF is one break
    quotes = _Quotes(block, is_mark) if (block == _QUOTE).any() else None
    stops = np.flatnonzero(is_stop & quotes.outside if quotes else is_stop)
    lasts = np.flatnonzero(is_break.take(stops))
    stops = stops[: lasts[-1] + 1 if len(lasts) else 0]
    starts = np.append(0, stops + 1 + crlf.take(stops))
    starts, end, doubled = starts[:-1], int(starts[-1]), stops[:0]
    if quotes:
        quoted = block.take(starts) == _QUOTE
        starts, stops, doubled = starts + quoted, stops - quoted, quotes.doubled[quotes.doubled < end]
    sizes, widths = stops - starts, np.diff(lasts, prepend=-1)
    starts, sizes, widths = (each.astype(np.int32) for each in (starts, sizes, widths))
    return _Rows(starts, sizes, widths, doubled, end, bool(quotes and quotes.broken))


class _Quotes:
    """Each run of quotes, and whether it opens a cell, closes it, or stands for itself as in 5" disk."""

    def __init__(self, block: Bytes, is_mark: Flags) -> None:
        edges = np.flatnonzero(np.diff(block == _QUOTE, prepend=False, append=False))
        starts, stops = edges[::2], edges[1::2]
        is_mark = np.append(is_mark, True)  # which stands before the first byte and after the last
        odd, after_mark = (stops - starts) & 1 > 0, is_mark[starts - 1]
        # After a mark, an odd run opens or closes. Anywhere else it leaves the cell unquoted.
        turns = np.cumsum(odd & after_mark)
        inside = np.bitwise_and(turns - np.maximum.accumulate(turns * (odd & ~after_mark)), 1) > 0
        was_inside = np.append(False, inside[:-1])
        opens = after_mark & ~was_inside
        closes = (opens | was_inside) & ~inside
        self.outside = np.append(True, ~inside).repeat(np.diff(starts, prepend=0, append=len(block)))
        faults = stops[closes & ~is_mark[stops]]
        self.broken = len(faults) > 0
        self.outside[faults[0] if self.broken else len(block) :] = False
        pairs = (stops - starts - opens - closes) // 2 * (opens | was_inside)
        some = np.flatnonzero(pairs)
        pairs, before = pairs[some], np.cumsum(pairs[some]) - pairs[some]
        self.doubled = np.repeat(starts[some] + opens[some] - before, pairs) + np.arange(pairs.sum())
