"""The storyteller's desk: the queue beside one order."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from influence.core.actor import Role
from influence.cycles import retracting
from influence.cycles.results import Lapse
from influence.cycles.screens import retracted
from influence.cycles.windows.screens import desk as screens
from influence.cycles.windows.services import (
    amending,
    answers,
    queries,
    rulings,
    unanswered,
    unsubmitted,
)
from influence.cycles.windows.services import desk as service
from influence.cycles.windows.services.cases import Case
from influence.cycles.windows.services.items import Item, Need
from influence.errors import Refusal
from influence.text.screens import Screen, Span, Text, reply
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import DESK, Go, View, address, after_the_first_window, or_missing, page
from influence.web.visits import Visit

MOST_LISTED = 200

Needs = Sequence[tuple[Need | None, Item]]


class Line(NamedTuple):
    item: Item
    link: str
    need: str
    verdict: Span
    holder: str
    is_open: bool


@page("desk/", "+cycle", role=Role.STORYTELLER, menu=(DESK, 10, "Desk"))
@after_the_first_window
def desk(visit: Visit) -> View:
    actor, everything = visit.actor, bool(visit.asked("all"))
    actor.require(Role.STORYTELLER)
    try:
        cases, trouble = service.view(actor, wanted) if (wanted := visit.asked("order")) else [], ""
    except Refusal as refusal:
        cases, trouble = [], refusal.message
    holders: dict[int, str] = {}
    needs: Needs
    if everything:
        with or_missing():
            listing = service.overview(actor, visit.number("cycle"))
        cycle = listing.cycle
        needs = [(item.need(published=cycle.is_published), item) for item in listing.items]
    else:
        cycle, needs, holders = service.queue(actor)
    open_order = cases[0].item.pk if cases else None
    tally = Counter(need for need, _ in needs if need)
    context = {
        "cycle": cycle,
        "everything": everything,
        "is_staff": actor.role is Role.STAFF,
        "tally": sorted((need.name.title(), number) for need, number in tally.items()),
        **_stretch(visit, needs, holders, open_order),
        "trouble": trouble,
        "queries": queries.waiting(actor),
        "to_read": unanswered.to_read(actor, cycle),
        "take_next": Form(visit, "next", "Take the next", partial(_take_next, visit), showing=None),
        **(_case(cases[0]) | _forms(visit, cases[0]) if cases else {}),
    }
    return View("desk.html", f"The desk: {cycle}", context)


def _opened(subject: str) -> str:
    return address("desk", order=subject) if "/" in subject else ""


desk.stands_for({"+cycle/queue": "Desk", "+cycle/next": "Take the next"})
desk.stands_for(
    {
        "+cycle/view": "{}",
        "+cycle/answer": "Answer",
        "+cycle/rule": "Rule",
        "+cycle/keep": "It still fits",
    },
    lambda subject: (
        "" if subject.startswith("?") else _opened(subject) or ("Desk", address("desk"))
    ),
)


def _take_next(visit: Visit) -> Go:
    cycle, case = service.take_next(visit.actor)
    return _on_to(visit, case, None if case else reply(f"Nothing in {cycle} is waiting for you."))


def _forms(visit: Visit, case: Case) -> dict[str, Form]:
    """Answering an order and ruling on it, for as long as all that the page shows of it holds."""

    def answer(text: str) -> Screen | Go:
        done = answers.answer(visit.actor, [item.full_address], text)
        when = "It is in their report now." if is_out else "It goes out with the report."
        if not (is_out or item.verdict):
            when = "It goes out with the report, if the order succeeds."
        warnings = (Text(each, "warn") for each in done.warnings)
        told = reply(Text(f"Answered {item.address}. {when}", "good"), *warnings)
        return _on_to(visit, done.following, told) if done.moved_on else told

    def settle(*, keep: bool) -> str:
        answers.settle(visit.actor, item.full_address, keep=keep)
        return f"The answer to {item.address} {'stands' if keep else 'is removed'}."

    def retract() -> Screen:
        return retracted(retracting.answer(visit.actor, item.full_address, ""), "")

    item, order, is_out = case.item, case.order, case.cycle.is_published
    result = (screens.verdict(item), item.harm)
    late = [each.text for each in case.late_entries]
    shown = (order.desk_summary, order.text, order.answer, result, is_out, late)
    form = partial(Form, visit, about=item.full_address, showing=shown)
    forms = {}
    # An answer waits for a result, which an order cannot have until someone has said what it is.
    if is_out or not (order.lapsed or item.unread):
        label = f"What {item.owner} reads{'' if item.verdict else ', if it succeeds'}"
        label = f"A dated entry for {item.owner}'s report" if is_out else label
        box = {"text": fields.prose(label, "" if is_out else order.answer)}
        button = "Answer, and go on" if case.cycle.is_rolled else "Answer"
        forms["answer"] = form("answer", button, answer, box, style="primary")
    if order.answer and (item.result__owed if is_out else item.is_stale):
        forms["keep"] = form("keep", "It still fits", partial(settle, keep=True))
    if order.answer and not is_out:
        forms["unanswer"] = form("unanswer", "Remove the answer", partial(settle, keep=False))
    if is_out and (order.answer or len(late) == 1):
        forms["unanswer"] = form("retract", "Withdraw the answer", retract, style="danger")
    may_rule = not is_out or visit.actor.role is Role.STAFF
    return forms | _ruling_forms(visit, case, form) if may_rule else forms


def _ruling_forms(visit: Visit, case: Case, form: Callable[..., Form]) -> dict[str, Form]:
    def ruled(ruling: str) -> Screen | Go:
        if case.cycle.is_published:
            amending.propose(visit.actor, case.item.full_address, ruling)
            return Go(address("amend"))
        done = rulings.rule(visit.actor, case.item.full_address, ruling)
        made = "void" if done.order.voided else done.order.rulings or "no rulings stand"
        told = Text(f"Ruled on {done.item.address}: {made}.", "good")
        return reply(told, *screens.recounted(done), *_of_its_answer(done))

    def rule(**chosen: object) -> Screen | Go:
        given = [
            f"{name.replace('_', ' ')} {_whole(str(value))}"
            for name, value in chosen.items()
            if value not in (None, "")
        ]
        if not given:
            raise Refusal("Nothing was changed. Fill in at least one ruling.", code="usage")
        return ruled(", ".join(given))

    def admit() -> str:
        unsubmitted.admit(visit.actor, case.item.owner)
        return f"{case.item.owner}'s orders now count in {case.cycle}."

    order, forms = case.order, {}
    if case.choices:
        forms["pick"] = form("pick", case.choices[0], partial(ruled, "pick 1"))
        for choice, reading in enumerate(case.choices[1:], 2):
            forms["pick"].also(f"pick{choice}", reading, partial(ruled, f"pick {choice}"))
    if order.lapsed == Lapse.UNSUBMITTED:
        forms["admit"] = form("admit", f"Admit {case.item.owner}'s orders", admit, style="primary")
    if not order.voided:
        # The ruleset's panel has a field for each of its rulings, named by the ruling's keyword.
        boxes = {name: box for each in desk.panels for name, box in each.show(visit, case).items()}
        forms["rule"] = form("rule", "Amend" if case.cycle.is_published else "Rule", rule, boxes)
    if not order.lapsed:
        why = {"reason": fields.prose("Why, as its owner will read it", required=False, rows=2)}
        forms["void"] = form(
            "void",
            "Void it",
            lambda reason: ruled(f"void {reason}"),
            why,
            style="danger",
            note="They will read this, and not the answer." * bool(order.answer),
        )
    if order.rulings or (order.lapsed and not order.unread) or order.voided:
        label = "Let it count" if order.lapsed else "Clear the rulings"
        forms["clear"] = form("clear", label, partial(ruled, "clear"))
    return forms


def _of_its_answer(done: rulings.Ruled) -> list[Text]:
    if done.order.answer and done.order.voided:
        return [Text("Its answer will not go out, unless you let the order count again.", "warn")]
    if done.item.is_stale:
        return [Text("Its answer is held back, until you say that it fits or rewrite it.", "warn")]
    return []


def _whole(value: str) -> str:
    """Rulings are logged, and amendments kept, as words. Quotes stop one field reading as two."""
    return '"' + value.replace('"', "") + '"' if set(value) & set(',;"') else value


def _on_to(visit: Visit, case: Case | None, told: Screen | None) -> Go:
    return Go(address("desk", all=visit.asked("all"), order=case and case.item.full_address), told)


def _stretch(
    visit: Visit, needs: Needs, holders: Mapping[int, str], open_order: int | None
) -> dict[str, Any]:
    """Of a long list, the part around the open order, so that the keys can walk the whole of it."""
    here = next((at for at, (_, item) in enumerate(needs, 1) if item.pk == open_order), 1)
    wanted = visit.number("start") or here - MOST_LISTED // 2
    first = max(1, min(wanted, len(needs) - MOST_LISTED + 1))
    last = min(len(needs), first + MOST_LISTED - 1)
    which = {"all": int(bool(visit.asked("all"))), "cycle": visit.number("cycle")}
    link = address("desk", **which, order="-").removesuffix("-")
    lines = [
        Line(
            item,
            link + quote(item.full_address, safe="/@"),
            need.name.title() if need else "",
            screens.verdict(item),
            holders.get(item.pk, ""),
            item.pk == open_order,
        )
        for need, item in needs[first - 1 : last]
    ]
    earlier = address("desk", **which, start=max(1, first - MOST_LISTED))
    return {
        "lines": lines,
        "listed": f"{first} to {last} of {len(needs)}" if len(lines) < len(needs) else len(needs),
        "earlier": earlier if first > 1 else "",
        "later": address("desk", **which, start=last + 1) if last < len(needs) else "",
    }


def _case(case: Case) -> dict[str, Any]:
    return {
        "case": case,
        "verdict": screens.verdict(case.item),
        "account": list(screens.account(case.item, case.order)),
        "related": [(item, screens.verdict(item)) for item in case.related],
        "plot_notes": list(screens.plot_notes(case.plot_notes)),
    }
