"""An influence submission, as a kind of request."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from influence.core.actor import Actor
from influence.cycles.results import Lapse, Lapsed
from influence.cycles.windows.models import Cycle, Order, Submission
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.screens.reports import queried
from influence.cycles.windows.services import cycles, drafts, items, orders, queries, reports
from influence.errors import Refusal
from influence.requests.models import Request
from influence.requests.services.kinds import RequestKind
from influence.text.marks import mention
from influence.text.screens import Block, Heading, Quote, Screen, Text, bullet

_CHANGE_OF_MIND = re.compile(
    r"\b(?:cancel|change|drop|remove|scratch|swap|withdraw)\b.{0,40}\b(?:action|order)s?\b", re.I
)
_OF_ORDERS = re.compile(r"\b(?:influence|downtime|orders|submission)", re.IGNORECASE)


@dataclass(frozen=True)
class Submissions(RequestKind):
    """A game with no windows takes no forms, but must still hide any that it once took."""

    takes_forms: bool
    key = orders.REQUEST_KIND

    def claims(self, actor: Actor, title: str, text: str) -> bool:
        return self.takes_forms and _judged(actor, title, text) == "form"

    def near_miss(self, actor: Actor, request: Request) -> str:
        if not self.takes_forms or (request.kind and request.owner_id != actor.id):
            return ""
        if request.kind or _CHANGE_OF_MIND.search(request.text[:1000]):
            return f"Your orders are unchanged. See or change them with {mention('+influence')}."
        if _judged(actor, request.title, request.text) == "maybe":
            return (
                "This may be only a question, so your orders are unchanged. To have it count as "
                f"your form, type {mention(f'+influence/submit {request.number}')}"
            )
        if orders.asks_for_a_repeat(request.text):
            fix = f"To give your last orders again, type {mention('+influence/repeat')}"
        elif _OF_ORDERS.search(request.title):
            fix = f"For that, see {mention('+influence/form')} or {mention('+influence/add')}."
        else:
            return ""
        return f"This gives no asset of yours an order. {fix}"

    def file(self, actor: Actor, title: str, text: str) -> Screen:
        return ruleset().submit_form(actor, title, text)

    def add(self, actor: Actor, request: Request, text: str) -> Screen | None:
        """Reads an action added in the open window. After publishing, a reply is a query."""
        if not request.is_open and request.owner_id == actor.id:
            done = Submission.objects.filter(request=request, cycle__state=Cycle.State.PUBLISHED)
            if cycle := done.values_list("cycle_id", flat=True).first():
                return queried(queries.ask(actor, cycle, "", text))
        in_time = Submission.objects.filter(
            request=request, character_id=actor.id, active=True, cycle__deadline__gt=actor.now
        )
        if in_time.exists() and ruleset().judge_form(actor, "", text, expected=True) == "form":
            return ruleset().submit_form(actor, "", text, adding=True)
        return None

    def end(self, actor: Actor, request: Request, status: str, *, insist: bool) -> None:
        """Its player may cancel it until the deadline, and staff deny it until it is published."""
        cycle = cycles.numbered(Submission.objects.get(request=request).cycle_id)
        if status == Request.Status.WITHDRAWN and cycle.state == Cycle.State.OPEN:
            orders.withdraw(actor)
        elif status != Request.Status.DENIED:
            super().end(actor, request, status, insist=insist)
        elif insist or visibility.of(actor).sees_everything:
            _deny(cycle, request.owner_id, actor.now)
        else:
            raise Refusal(
                "You also play, so another storyteller must deny a whole submission.",
                code="forbidden",
            )

    def hidden_from(self, actor: Actor, numbers: Collection[int]) -> Collection[int]:
        filed = Submission.objects.filter(request_id__in=numbers).exclude(character_id=actor.id)
        rows = filed.values_list("request_id", "cycle_id", "character_id")
        withheld = visibility.of(actor).hidden_orders(
            {row[1] for row in rows}, {row[2] for row in rows}
        )
        unseen = withheld.wholly_hidden
        return [row[0] for row in rows if row[1:] in unseen]

    def details(self, actor: Actor, request: Request) -> Sequence[Block]:
        """The orders alone. Results are for the report and the desk."""
        submission = Submission.objects.filter(request=request).select_related("cycle").first()
        if submission is None or not submission.active:
            return []
        cycle, remarks = submission.cycle, submission.remarks
        held = [orders.Held(*each) for each in submission.held]
        if submission.character_id == actor.id:
            mine = Order.objects.filter(cycle=cycle, character_id=actor.id).order_by("number")
            told = reports.headings(cycle, actor.id) if cycle.is_published else {}
            shown = [(f"{o.number}.", told.get(str(o.pk), o.summary), o.text) for o in mine]
        else:
            seen = visibility.of(actor)
            theirs = orders.submitted(cycle).filter(character_id=submission.character_id)
            listed = items.of(seen, theirs, cycles.oldest_unpublished().number)
            texts = dict(theirs.values_list("pk", "text"))
            for item in listed:
                seen.record("read", "read", item)
            shown = [(item.address, item.desk_summary, texts[item.pk]) for item in listed]
            if not seen.sees_everything:
                remarks, held = "", []  # these may be about the reader's own character
        blocks: list[Block] = [*([Quote(remarks)] if remarks else []), Heading("Orders")]
        for label, summary, text in shown:
            blocks += [Text(summary, label=label), *([Quote(text)] if text else [])]
        blocks += [Text("None.")] * (not shown)
        for each in held:
            blocks += [Heading(f"Action {each.number} is faulty, and does not count")]
            blocks += [Quote(each.words), *(bullet(fault, "bad") for fault in each.faults)]
        return blocks


def _judged(actor: Actor, title: str, text: str) -> str:
    """A new request is asked about twice, and to judge it may load the player's whole world."""
    verdicts: dict[tuple[str, str], str] = actor.memo.setdefault("verdicts", {})
    if (title, text) not in verdicts:
        verdicts[title, text] = ruleset().judge_form(actor, title, text)
    return verdicts[title, text]


def _deny(cycle: Cycle, character_id: int, now: datetime) -> None:
    """In an open window the orders stay, to be mended and sent again. Later they are void."""
    if cycle.state == Cycle.State.OPEN:
        Submission.objects.filter(cycle=cycle, character_id=character_id).update(active=False)
        return
    theirs = list(orders.submitted(cycle).filter(character_id=character_id, lapsed=""))
    void = Lapsed(Lapse.VOID, "The submission was denied.")
    drafts.lapse(theirs, {order.pk: void for order in theirs}, now)
    cycles.revise()
    if cycle.is_rolled:
        drafts.recount(cycle, drafts.Earlier.of(cycle, theirs))
