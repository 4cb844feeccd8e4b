"""A player's dashboard."""

import re
from collections.abc import Iterable
from typing import Any

from influence import config
from influence.characters import notices
from influence.characters.models import Notice
from influence.cycles.ledger import orders as ledger
from influence.cycles.ledger import questions
from influence.cycles.ledger.models import Awaited
from influence.cycles.models import Order
from influence.cycles.screens.calendar import reports_due
from influence.cycles.services import cycles
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services import orders
from influence.rulesets.v20.services.building import Builder
from influence.rulesets.v20.services.orders import Dashboard
from influence.text import arguments
from influence.text.screens import Screen, Text, reply
from influence.web import stamps
from influence.web.pages import View, has_ledger, page
from influence.web.visits import Visit
from influence.web.windows import Countdown

_WHAT_TO_TYPE = re.compile(r" See \+[a-z/]+(?: [a-z]+)?(?= \(|$)")


@page("", "+influence")
def home(visit: Visit) -> View:
    actor = visit.actor
    waiting = notices.waiting(actor)
    told = (each for each in notices.screen(waiting, actor.now).blocks if isinstance(each, Text))
    context: dict[str, Any] = {
        "notices": [Text(_WHAT_TO_TYPE.sub("", each.text)) for each in told],
        "notices_stamp": _of_notices(waiting),
        "windowed": config.has_windows(),
    }
    if config.has_windows() and cycles.open_or_none():
        context |= _window(orders.dashboard(actor))
    if has_ledger():
        sheets = ledger.sheets(actor)[1]
        context["sheets"] = [(game.ruleset.title, blocks) for game, blocks in sheets]
        context["asked"] = questions.asked_of(actor)
        context["asked_stamp"] = _of_questions(context["asked"])
    return View("home.html", f"{actor.name}'s influence", context)


@home.action("submit", "withdraw", "repeat")
def whole_book(visit: Visit) -> Screen:
    stamps.require_same_window(visit)
    done = visit.run(f"+influence/{visit.text('do')}")
    # The page lists the orders, so the reply need not.
    return reply(done.blocks[0]) if visit.text("do") == "submit" and not done.refused else done


@home.action("remove")
def remove(visit: Visit) -> Screen:
    order = stamps.require_same_order(visit, arguments.number(visit.text("number"), "the order"))
    return visit.run("+influence/remove", str(order.number))


@home.action("choose")
def choose(visit: Visit) -> Screen:
    stamps.require(visit, _of_questions(questions.asked_of(visit.actor)), "what you are asked")
    chosen, outcome = questions.choose(
        visit.actor, visit.text("number"), visit.required("choice", "the choice")
    )
    return reply(f"You choose {chosen}.", *outcome)


@home.action("dismiss")
def dismiss(visit: Visit) -> Screen:
    """Only as many as were on the page, since more may have come."""
    seen = notices.waiting(visit.actor)[: arguments.number(visit.text("number"), "how many")]
    stamps.require(visit, _of_notices(seen), "your notices")
    notices.delivered(seen)
    return reply()


def _of_notices(shown: Iterable[Notice]) -> str:
    return stamps.of([(each.text, each.created) for each in shown])


def _of_questions(shown: Iterable[Awaited]) -> str:
    return stamps.of([(each.question, each.since) for each in shown])


def _window(shown: Dashboard) -> dict[str, Any]:
    outlook, book = shown.outlook, shown.outlook.book
    return {
        "countdown": Countdown.of(book.cycle, book.actor.now),
        "stamp": stamps.of_window(book.cycle),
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
        "stamp": stamps.of_own_order(row),
        "summary": phrased(order, world.assets[order.asset].name),
        "pool": str(pools.order_hand(world, order)) if order.action else "",
        "text": order.text,
        "trouble": f"Lapsed. {row.lapsed}" if row.lapsed else faults,
    }
