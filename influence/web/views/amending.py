"""An amendment that waits to be confirmed. It is proposed from its order's page on the desk."""

from influence.core.actor import Role
from influence.cycles.windows.screens import amending as screens
from influence.cycles.windows.services import amending, cycles, desk
from influence.errors import Refusal
from influence.text.screens import Text, reply
from influence.web.forms import Form, stale
from influence.web.pages import Go, View, address, or_missing, page, panel
from influence.web.parts import Card, Line, Lines, Links, cards
from influence.web.visits import Visit

MOST_LISTED = 200


@page("desk/amend/", "+cycle", role=Role.STORYTELLER, under="corrections")
def amend(visit: Visit) -> View:
    def confirm() -> Go:
        done, applied = amending.confirm(actor)
        if not applied:
            raise stale()
        told = f"Cycle {done.cycle.number} is amended. Everyone whose report changed is told."
        return Go(address("desk", order=done.item.full_address), reply(Text(told, "good")))

    def cancel() -> str:
        amending.cancel(actor)
        return "The amendment is dropped."

    actor = visit.actor
    actor.require(Role.STORYTELLER)
    try:
        difference = amending.preview(actor) if actor.role is Role.STAFF else None
    except Refusal:  # the game has moved on, and the ruling no longer applies
        difference = None
    if difference is None:
        return _choosing(visit)
    about, shown = difference.item.full_address, (difference.ruling, difference.digest)
    form = Form(
        visit, "confirm", "Apply all of this", confirm, about=about, showing=shown, style="primary"
    )
    card = Card("", list(screens.changes(difference)), [form.also("cancel", "Drop it", cancel)])
    return cards(f"Amending {about}", card, lede="Nothing has changed yet.")


@panel("corrections")
def link(visit: Visit) -> dict[str, Links]:
    is_staff = visit.actor.role is Role.STAFF
    return {"amend": Links({"Amend a published cycle": address("amend")})} if is_staff else {}


def _of_order(subject: str) -> str | tuple[str, str]:
    return address("desk", order=subject) if "/" in subject else ("Amend", address("amend"))


amend.stands_for({"+cycle/amend": "Amend {}"}, _of_order)


def _choosing(visit: Visit) -> View:
    title, last = "Amend a published cycle", cycles.latest_published()
    if last is None:
        return cards(title, lede="No cycle is published yet.")
    with or_missing():
        listing = desk.overview(visit.actor, min(visit.number("cycle") or last.number, last.number))
    owners = dict.fromkeys(item.owner for item in listing.items)
    number, owner = listing.cycle.number, visit.asked("owner")
    is_long = len(listing.items) > MOST_LISTED
    lines = [
        Line(item.address, address("desk", order=item.full_address), item.desk_summary)
        for item in listing.items
        if not is_long or item.owner == owner
    ]
    return cards(
        title,
        Links({f"Cycle {n}": address("amend", cycle=n) for n in range(last.number, 0, -1)}),
        Links({each: address("amend", cycle=number, owner=each) for each in owners})
        if is_long
        else None,
        Lines(
            f"The orders of {listing.cycle}",
            lines,
            "Choose a name." if is_long else "There are none.",
        ),
        lede="Staff open an order and rule on it, and see all that would change before it does.",
    )
