"""The pages that one visitor is offered."""

from typing import NamedTuple

from influence.web.pages import PAGES, Page, address
from influence.web.visits import Visit

_GROUPS = {
    "Storyteller": {
        "desk": "Desk",
        "questions": "Questions",
        "approvals": "Approvals",
        "graph": "Intrigue",
        "timeline": "Out of action",
        "preview": "Previews",
        "calendar": "Calendar",
    },
    "Your affairs": {
        "home": "Dashboard",
        "act": "Act",
        "report": "Reports",
        "journal": "Journal",
        "assets": "Assets",
        "dossier": "Dossier",
        "sheet": "Sheet",
        "notes": "Notes",
        "requests": "Requests",
    },
    "The city": {"city": "Dates and news", "rules": "Rules"},
}


class Entry(NamedTuple):
    label: str
    address: str
    current: bool


def menu(visit: Visit, here: str) -> dict[str, list[Entry]]:
    groups = {
        group: [
            Entry(label, address(name), name == here)
            for name, label in labels.items()
            if _is_offered(visit, PAGES[name])
        ]
        for group, labels in _GROUPS.items()
    }
    return {group: entries for group, entries in groups.items() if entries}


def _is_offered(visit: Visit, page: Page) -> bool:
    if page.command and (not visit.actor.id or page.command in visit.locked):
        return False
    return page.role <= visit.actor.role and page.exists()
