"""Rebuilds the four workbooks, here or in the folder given."""

import sys
from pathlib import Path

from workbook_templates.build import build
from workbook_templates.editions import EDITIONS

folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
for edition in EDITIONS:
    path = folder / edition.file_name
    path.write_bytes(build(edition))
    print(f"{path}: {path.stat().st_size // 1000} KB")
