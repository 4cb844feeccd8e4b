"""The pages that one visitor is offered."""

from typing import NamedTuple

from influence.core import config
from influence.web.pages import GROUPS, Page, address
from influence.web.visits import Visit


class Entry(NamedTuple):
    label: str
    address: str
    current: bool


def menu(visit: Visit, here: str) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {group: [] for group in GROUPS}
    listed = {page.menu: page for page in config.parts(Page) if page.menu}
    for (group, _, label), page in sorted(listed.items()):
        if _is_offered(visit, page):
            groups[group].append(Entry(label, address(page.name), page.name == here))
    return {group: entries for group, entries in groups.items() if entries}


def offered(visit: Visit) -> list[Page]:
    return [page for page in config.parts(Page) if _is_offered(visit, page)]


def _is_offered(visit: Visit, page: Page) -> bool:
    if page.command and (not visit.actor.id or page.command in visit.locked):
        return False
    return page.role <= visit.actor.role and page.exists()
