"""A player's dashboard."""

import re
from typing import Any

from influence import config
from influence.characters import notices
from influence.cycles.ledger import orders as ledger
from influence.cycles.ledger import questions
from influence.cycles.models import Order
from influence.cycles.screens.calendar import reports_due
from influence.cycles.services import cycles
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services import orders
from influence.rulesets.v20.services.building import Builder
from influence.rulesets.v20.services.orders import Dashboard
from influence.text.screens import Screen, Text, reply
from influence.web.pages import View, has_ledger, page
from influence.web.visits import Visit
from influence.web.windows import Countdown

_WHAT_TO_TYPE = re.compile(r" See \+[a-z/]+(?: [a-z]+)?(?= \(|$)")


@page("", "+influence")
def home(visit: Visit) -> View:
    actor = visit.actor
    waiting = notices.screen(notices.waiting(actor), actor.now).blocks
    context: dict[str, Any] = {
        "notices": [Text(_WHAT_TO_TYPE.sub("", b.text)) for b in waiting if isinstance(b, Text)],
        "windowed": config.has_windows(),
    }
    if config.has_windows() and cycles.open_or_none():
        context |= _window(orders.dashboard(actor))
    if has_ledger():
        sheets = ledger.sheets(actor)[1]
        context["sheets"] = [(game.ruleset.title, blocks) for game, blocks in sheets]
        context["asked"] = questions.asked_of(actor)
    return View("home.html", f"{actor.name}'s influence", context)


@home.action("submit", "withdraw", "repeat")
def whole_book(visit: Visit) -> Screen:
    done = visit.run(f"+influence/{visit.text('do')}")
    # The page lists the orders, so the reply need not.
    return reply(done.blocks[0]) if visit.text("do") == "submit" and not done.refused else done


@home.action("remove")
def remove(visit: Visit) -> Screen:
    return visit.run("+influence/remove", visit.text("number"))


@home.action("choose")
def choose(visit: Visit) -> Screen:
    chosen, outcome = questions.choose(
        visit.actor, visit.text("number"), visit.required("choice", "the choice")
    )
    return reply(f"You choose {chosen}.", *outcome)


@home.action("dismiss")
def dismiss(visit: Visit) -> Screen:
    """Only as many as were on the page, since more may have come."""
    seen = visit.text("number")
    notices.delivered(notices.waiting(visit.actor)[: int(seen[:6]) if seen.isdecimal() else 0])
    return reply()


def _window(shown: Dashboard) -> dict[str, Any]:
    outlook, book = shown.outlook, shown.outlook.book
    return {
        "countdown": Countdown.of(book.cycle, book.actor.now),
        "dice_left": screens.dice_left(outlook.me, outlook.left),
        "areas": outlook.me.areas_in_force,
        "area_to_choose": len(outlook.me.areas) < outlook.me.trait("Influence"),
        "orders": [_line(shown, row) for row in book.orders],
        "live": len(book.live),
        "submitted": book.is_submitted,
        "free": Builder(outlook).free_assets(),
        "awaiting": shown.awaiting and (shown.awaiting.number, reports_due(shown.awaiting)),
        "latest": cycles.latest_published(),
    }


def _line(shown: Dashboard, row: Order) -> dict[str, Any]:
    world, order = shown.outlook.world, screens.as_known(row)
    faults = " ".join(shown.faults.get(str(row.pk), ()))
    return {
        "number": order.number,
        "summary": phrased(order, world.assets[order.asset].name),
        "pool": str(pools.order_hand(world, order)) if order.action else "",
        "text": order.text,
        "trouble": f"Lapsed. {row.lapsed}" if row.lapsed else faults,
    }
