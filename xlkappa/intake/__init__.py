"""Cells to encoded ratings: the only place that interprets a cell."""
