import re
from pathlib import Path

import pytest

from tools import command_reference

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_the_command_reference_is_current(game):
    assert command_reference.PAGE.read_text() == command_reference.page(), (
        "Run .venv/bin/python -m tools.command_reference"
    )


def test_the_architecture_page_names_real_files():
    page = (ROOT / "docs/architecture.md").read_text().replace("rulesets/v20/", "v20/")
    paths = re.findall(r"(?<![\w/+])(?:[\w/]+\.(?:py|mush)|\w[\w/]+/(?:\w+\.yaml)?(?=`))", page)
    inside = (ROOT / "influence" / re.sub("^v20/", "rulesets/v20/", path) for path in paths)
    assert len(paths) > 50
    missing = [path for path, ours in zip(paths, inside, strict=True) if not ours.exists()]
    assert missing == ["tests/test_secrecy.py"]  # the one path outside the package
