"""The one place where features, engines and rulesets are put together, as Django starts.

To add a command table, a module of pages or any other part, list it here, or in its ruleset's
own `install.py`. `choice.py` has the rulesets' names.
"""

from typing import Any

from influence import catalog, choice
from influence.characters import events
from influence.core import config
from influence.cycles import commands as cycles
from influence.cycles.ledger import retracting as journal_words
from influence.cycles.ledger.engine import LedgerEngine
from influence.cycles.windows.commands import amending, calendar, desk, oversight, reports
from influence.cycles.windows.engine import Windows
from influence.cycles.windows.queries import Queries
from influence.cycles.windows.services import people as order_people
from influence.cycles.windows.services.scenes import SceneRequests
from influence.cycles.windows.submissions import Submissions
from influence.health import upkeep
from influence.host import patches, roster
from influence.host.options import Feature
from influence.host.patches import recovery
from influence.notes import commands as notes
from influence.notes.services import people as note_people
from influence.notices import events as notice_events
from influence.npcs import commands as npcs
from influence.outside import checkup as outside_checkup
from influence.outside import commands as outside
from influence.outside import outbox, sending, subscribers
from influence.outside import pages as outside_pages
from influence.requests import commands as requests
from influence.requests.services import people as request_people
from influence.rulesets.v20 import install as v20
from influence.web import commands as web
from influence.web.pages import pages_in
from influence.web.views import (
    absence,
    approvals,
    chronicles,
    corrections,
    home,
    journal,
    ledger,
    news,
    people,
    previews,
    public,
    questions,
    records,
    scenes,
    signing,
    turns,
    verbs,
)
from influence.web.views import amending as amend_pages
from influence.web.views import calendar as calendar_pages
from influence.web.views import desk as desk_pages
from influence.web.views import notes as note_pages
from influence.web.views import npcs as npc_pages
from influence.web.views import reports as report_pages
from influence.web.views import requests as request_pages

# Each windowed ruleset's parts: those for a game that chooses it, and those that go with its
# sheets and world files.
_WINDOWED = {"v20": (v20.PARTS, v20.SHEETS)}

_EVERY_GAME = (
    Queries(),
    *notes.COMMANDS,
    *requests.COMMANDS,
    npcs.NPC,
    web.INFLUENCE,
    outside.INFLUENCE,
    outside_checkup.CHECK,
    *pages_in(outside_pages),
    catalog.INFLUENCE,
    SceneRequests(),
    Feature("influence", ("+influence",)),
    Feature("cycle", ("+cycle",)),
    Feature("notes", ("+note",)),
    Feature("requests", tuple(each.name for each in requests.COMMANDS), optional=True),
    Feature("npc", ("+npc",), optional=True),
    *pages_in(absence),
    *pages_in(approvals, corrections, npc_pages, home, note_pages, public, request_pages, signing),
    *pages_in(people, records),
)
_WINDOWS = (
    Windows(),
    calendar.CYCLE,
    desk.CYCLE,
    oversight.CYCLE,
    amending.CYCLE,
    *pages_in(chronicles),
    *pages_in(amend_pages, calendar_pages, desk_pages, news, previews, report_pages, scenes),
)
_LEDGER = pages_in(journal, ledger, questions, turns, verbs)


def install() -> None:
    of_rulesets = (part for both in _WINDOWED.values() for parts in both for part in parts)
    config.install(_assemble, (*_EVERY_GAME, *_WINDOWS, *_LEDGER, *of_rulesets))
    events.renamed.connect(note_people.renamed)
    events.renamed.connect(request_people.renamed)
    events.renamed.connect(order_people.renamed)
    events.renamed.connect(journal_words.renamed)
    events.demoted.connect(request_people.demoted)
    events.demoted.connect(order_people.demoted)
    events.left.connect(order_people.left)
    events.left.connect(subscribers.left)
    notice_events.made.connect(outbox.noticed)
    notice_events.announced.connect(outbox.announced)
    upkeep.ticked.connect(sending.ticked)
    roster.follow_changes()
    patches.extend_settings()
    recovery.wait_for_sqlite()


def _assemble(house_rules: Any, source: str) -> list[object]:
    chosen = choice.read(house_rules, source)
    when_chosen, sheets = _WINDOWED[chosen.key]
    parts: list[object] = [chosen.rules, chosen, Submissions(takes_forms=chosen.has_windows)]
    if chosen.has_windows:
        parts += [*_WINDOWS, *when_chosen, reports.INFLUENCE]
    if chosen.ledger:
        engine = LedgerEngine(chosen.ledger)
        parts += [
            engine,
            *chosen.ledger,
            *engine.commands(beside_windows=chosen.has_windows),
            *_LEDGER,
        ]
    return [*parts, *_EVERY_GAME, *sheets, cycles.INFLUENCE, cycles.CYCLE]
