"""A query on a published result, as a kind of request."""

from collections.abc import Collection, Sequence

from influence.core.actor import Actor
from influence.cycles.windows.models import Query
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.screens import desk as desk_screens
from influence.cycles.windows.screens import reports as report_screens
from influence.cycles.windows.services import cases, items, orders, queries, reports
from influence.requests.models import Request
from influence.requests.services.kinds import RequestKind
from influence.text.marks import mention
from influence.text.screens import Block, Heading, Screen, Table, hint


class Queries(RequestKind):
    key = queries.REQUEST_KIND

    def claims(self, actor: Actor, title: str, text: str) -> bool:
        return False

    def near_miss(self, actor: Actor, request: Request) -> str:
        return ""

    def file(self, actor: Actor, title: str, text: str) -> Screen:
        raise NotImplementedError  # it claims nothing

    def add(self, actor: Actor, request: Request, text: str) -> Screen | None:
        """A player's reply on a closed query asks again."""
        if request.is_open or request.owner_id != actor.id:
            return None
        query = Query.objects.get(request=request)
        which = str(query.order.number) if query.order else ""
        return report_screens.queried(queries.ask(actor, query.cycle_id, which, text))

    def end(self, actor: Actor, request: Request, status: str, *, insist: bool) -> None:
        """A query ends as any request does."""

    def hidden_from(self, actor: Actor, numbers: Collection[int]) -> Collection[int]:
        return queries.hidden_from(actor, numbers)

    def details(self, actor: Actor, request: Request) -> Sequence[Block]:
        query = Query.objects.select_related("cycle").get(request=request)
        if request.owner_id == actor.id:
            return _as_reported(actor, query)
        desk, cycle = visibility.of(actor), query.cycle
        theirs = orders.submitted(cycle).filter(character_id=request.owner_id)
        shown = items.of(desk, theirs.filter(pk=query.order_id) if query.order_id else theirs, 0)
        if not query.order_id:
            desk.record_overview("a queried report's orders", cycle)
            rows = [(i.address, i.desk_summary, desk_screens.verdict(i)) for i in shown]
            report = mention(f"+influence/report {request.owner_name} {cycle.number}")
            table = [Table(("Order", "What", "Result"), rows)] if rows else []
            return [*table, hint(f"To read their report: {report}")]
        (item,) = shown
        case = cases.open_case(desk, cycle, item, 0)
        amend = mention(f"+cycle/amend {item.address}=<ruling>")
        whole = desk_screens.whole(case, brief=True)
        return [Heading(item.address), *whole, hint(f"Staff can correct it with {amend}")]


def _as_reported(actor: Actor, query: Query) -> list[Block]:
    if query.order_id is None:
        return []
    reading = reports.own(actor, query.cycle_id)
    (order,) = (each for each in reading.orders if each.pk == query.order_id)
    entry = next((each for each in reading.entries if each.order == str(order.pk)), None)
    late = [each for each in reading.addenda if each.order_id == order.pk]
    heading = Heading(entry.heading if entry else order.summary)
    return [heading, *report_screens.one_order(order, entry, late)]
