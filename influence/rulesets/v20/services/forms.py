"""Submitting the form, by whichever way it arrives."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from influence.actor import Actor
from influence.characters.models import Character
from influence.cycles.models import Cycle
from influence.errors import Refusal
from influence.rulesets.v20.models import Allowance, KeptForm
from influence.rulesets.v20.rules import budget, phrases
from influence.rulesets.v20.rules.forms import layout, printing, reader
from influence.rulesets.v20.rules.forms.layout import Form
from influence.rulesets.v20.rules.world import Order, World
from influence.rulesets.v20.services import hires, orders, plans, spending
from influence.rulesets.v20.services.orders import Outlook
from influence.rulesets.v20.services.spending import Brokered
from influence.text import fields, names

_KEPT = "Your text is kept: +influence/mend shows it, and +influence/form a form to fill in."
_MEND = (
    "Your form is kept. Change one field and resubmit with, say, +influence/mend 2/Expected "
    "Dice=8, or drop an action with +influence/mend 2=drop."
)


@dataclass(frozen=True)
class Filed:
    """With `to_confirm`, nothing has been written yet."""

    outlook: Outlook
    world: World
    orders: Sequence[Order]
    remarks: Sequence[str]
    to_confirm: tuple[str, int] | None = None
    brokered: Brokered | None = None
    replaced: Sequence[str] = ()
    returned: Sequence[Order] = ()


def is_form(title: str, text: str) -> bool:
    """A question about submissions is not one, however it is titled."""
    if heading := layout.title_in(title):
        name = names.fold(heading[1] or "")
        if not name or Character.objects.filter(key__startswith=name).exists():
            return True
    return "influence" in title.lower() and "?" not in title and layout.looks_like_a_form(text)


def submit(actor: Actor, text: str, title: str = "", *, confirmed: bool = False) -> Filed:
    """A faulty form changes nothing, except that it is kept."""
    whole = f"{fields.written('Title', title)}\n{text}" if title else text
    form = layout.parse(whole)
    try:
        with transaction.atomic():
            filed = _file(actor, form, confirmed=confirmed)
            _keep(actor, whole, awaits_confirmation=filed.to_confirm is not None)
            return filed
    except Refusal as refusal:
        _keep(actor, whole, awaits_confirmation=False)
        raise Refusal(refusal.message, refusal.faults, _MEND if form.actions else _KEPT) from None


def confirm(actor: Actor) -> Filed:
    form = KeptForm.objects.filter(character_id=actor.id, awaits_confirmation=True).first()
    if form is None:
        raise Refusal("No form of yours is waiting on a Power Brokering roll.")
    return submit(actor, form.text, confirmed=True)


def kept(actor: Actor) -> str:
    form = KeptForm.objects.filter(character_id=actor.id).first()
    if form is None:
        raise Refusal("You have sent no form yet. +influence/form prints one to fill in.")
    return form.text


def mend(actor: Actor, what: str, value: str) -> Filed:
    form = layout.parse(kept(actor))
    layout.mend(form, what, value)
    return submit(actor, layout.written(form))


def filled_in(actor: Actor) -> str:
    outlook = orders.reading(actor)
    window = outlook.book.cycle.window
    return layout.written(
        printing.filled_in(outlook.world, outlook.me.id, window, outlook.live, outlook.directory)
    )


def _file(actor: Actor, form: Form, *, confirmed: bool) -> Filed:
    outlook = orders.changing(actor)
    reading = _read(outlook, form)
    if reading.faults:
        raise Refusal(
            "That form was not submitted, and your orders are as they were.", reading.faults
        )
    if reading.brokering and not confirmed:
        return Filed(outlook, reading.world, reading.orders, reading.remarks, reading.brokering)

    remarks = [f"Hired: {hires.told(hire)}." for hire in reading.hires]
    if reading.hires:
        hires.engage(reading.hires, outlook.book.cycle)
        outlook = Outlook.of(outlook.book)
        reading = _read(outlook, form)  # again, now that the hires have their real ids
    brokered = None
    if reading.brokering:
        brokered = spending.roll_brokering(actor, outlook, *reading.brokering)
        outlook = Outlook.of(outlook.book)
    returned = [order for order in reading.orders if _lacks_its_dice(outlook, order)]
    accepted = [order for order in reading.orders if order not in returned]
    return Filed(
        outlook,
        outlook.world,
        accepted,
        remarks + reading.remarks,
        brokered=brokered,
        replaced=_replace_orders(outlook, accepted, form) if accepted else (),
        returned=returned,
    )


def _lacks_its_dice(outlook: Outlook, order: Order) -> bool:
    asset = outlook.world.assets[order.asset]
    return bool(order.influence) and not budget.can_take_dice(outlook.me, asset)


def _replace_orders(outlook: Outlook, accepted: Sequence[Order], form: Form) -> list[str]:
    """Submits these in place of the player's orders, and returns those gone, as lines to retype."""
    book, numbers = outlook.book, {order.number for order in accepted}
    before = [(row.basis, plans.given(row)) for row in book.live]
    book.remove([row for row in book.orders if row.number not in numbers])
    outlook.write(accepted)
    explanations = [t for key, t in form.header.items() if "explanation" in key and fields.bare(t)]
    book.submit("\n".join([*form.remarks, *explanations]))
    bases = {row.basis for row in book.orders}
    gone = (order for basis, order in before if basis not in bases)
    return [phrases.as_line(outlook.world, outlook.directory, order) for order in gone]


def _read(outlook: Outlook, form: Form) -> reader.Reading:
    cycle = outlook.book.cycle
    previous = Cycle.objects.filter(pk=cycle.number - 1).first() if cycle.number > 1 else None
    tried = Allowance.objects.filter(
        cycle=cycle, character_id=int(outlook.me.id), brokering_tried=True
    )
    setting = reader.Setting(
        outlook.world,
        outlook.directory,
        outlook.me.id,
        cycle.window,
        previous.window if previous else None,
        tried.exists(),
    )
    return reader.read_form(form, setting)


def _keep(actor: Actor, text: str, *, awaits_confirmation: bool) -> None:
    KeptForm(character_id=actor.id, text=text, awaits_confirmation=awaits_confirmation).save()
