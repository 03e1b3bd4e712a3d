"""The manual follows the product."""

import re
from pathlib import Path

import pytest

from docs.update_reference import PAGES, updated

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("code", PAGES)
def test_the_reference_is_the_catalogue(code):
    assert PAGES[code].read_text(encoding="utf-8") == updated(code), "run python -m docs.update_reference"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
