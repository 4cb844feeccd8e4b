"""Files a form as far as it goes, by whichever way it arrives."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from django.db import transaction

from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle, Order
from influence.cycles.windows.services import cycles
from influence.cycles.windows.services import orders as books
from influence.errors import Refusal
from influence.requests.models import Request
from influence.requests.services import filing
from influence.rulesets.v20.models import Allowance, KeptForm
from influence.rulesets.v20.reading.forms import (
    actions,
    layout,
    parser,
    printing,
    reader,
    recognising,
)
from influence.rulesets.v20.reading.forms.layout import Form
from influence.rulesets.v20.reading.forms.reader import Reading, Setting
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.services import hires, loading, orders, spending
from influence.rulesets.v20.services.orders import Outlook
from influence.rulesets.v20.services.spending import Brokered
from influence.text import fields
from influence.text.marks import mention

_SHORTEST_REQUEST = 40  # characters: anything shorter is more likely a mistyped command


@dataclass(frozen=True)
class Filed:
    outlook: Outlook
    reading: Reading
    hired: Sequence[str] = ()
    replaced: Sequence[str] = ()  # the summaries of the orders that it took the place of
    brokered: Brokered | None = None
    unrepeated: Sequence[str] = ()  # the assets that "same as last time" may have meant as well

    @property
    def to_confirm(self) -> tuple[str, int] | None:
        return self.reading.brokering


def judge(actor: Actor, title: str, text: str, *, expected: bool = False) -> recognising.Verdict:
    if not (expected or recognising.sounds_like_orders(title, text)):
        return "no"
    try:
        if not recognising.may_give_orders(text, partial(_assets_alone, actor)):
            return "no"
        roster = _roster(orders.reading(actor))
        return recognising.judge(parser.parse(text, roster), title, roster, expected=expected)
    except Refusal:  # no window is open, or it is too long: submitting it says which
        return "form" if layout.title_in(title) and "?" not in title else "no"


def submit(actor: Actor, text: str, title: str = "", *, adding: bool = False) -> Filed:
    """A form for another character or window changes nothing, but its text is kept."""
    whole = f"{fields.written('Title', title)}\n{text}" if title else text
    try:
        with transaction.atomic():
            outlook = orders.changing(actor)
            form = parser.parse(whole, _roster(outlook))
            if form.actions or form.header.keys() & set(layout.SECTIONS):
                filed = _file(outlook, form, adding=adding)
                return replace(filed, unrepeated=_unrepeated(filed.outlook, text))
    except Refusal as refusal:
        KeptForm(character_id=actor.id, text=whole).save()
        kept = f"Your text is kept: {mention('+influence/mend')} shows it."
        hint = "\n".join(filter(None, [refusal.hint, kept]))
        raise Refusal(refusal.message, refusal.faults, hint, code=refusal.code) from None
    KeptForm(character_id=actor.id, text=whole).save()
    raise _no_actions(actor, text)


def submit_request(actor: Actor, number: int) -> Filed:
    """Reads one of the player's own requests as their form."""
    request = Request.objects.filter(pk=number, owner_id=actor.id, kind="").first()
    if request is None:
        raise Refusal(f"You have no request {number} to read as a form.", code="not-found")
    with transaction.atomic():
        outlook = orders.changing(actor)
        form = parser.parse(request.text, _roster(outlook))
        if not form.actions:
            raise Refusal(f"Request {number} gives no asset of yours an order.", code="no-actions")
        return _file(outlook, form)


@transaction.atomic
def confirm(actor: Actor) -> Filed:
    """Rolls the brokering, and files the actions that were waiting for its dice."""
    outlook = orders.changing(actor)
    saved = KeptForm.objects.filter(character_id=actor.id, awaits_confirmation=True).first()
    if saved is None or saved.filed_in not in (0, outlook.book.cycle.pk):
        raise Refusal("No form of yours is waiting on a Power Brokering roll.")
    roster = _roster(outlook)
    form = parser.parse(saved.text, roster)
    if saved.filed_in:
        form = Form(form.header, _held_actions(outlook, roster))
    reading = reader.read_form(form, _setting(outlook, adding=True, mending=form.actions))
    if reading.brokering is None:
        raise Refusal("That Power Brokering can no longer be rolled.", reading.faults)
    brokered = spending.roll_brokering(actor, outlook, *reading.brokering)
    filed = _file(Outlook.of(outlook.book), form, adding=True, mending=form.actions)
    return replace(filed, brokered=brokered)


def last_sent(actor: Actor) -> KeptForm:
    """The player's last form, or an empty one."""
    return KeptForm.objects.filter(character_id=actor.id).first() or KeptForm()


def kept(actor: Actor) -> str:
    return _saved(actor).text


def mend(actor: Actor, what: str, value: str) -> Filed:
    """Changes one field. Only that action is read again, so later edits to the others stand."""
    saved, outlook = _saved(actor), orders.reading(actor)
    roster = _roster(outlook)
    form = parser.parse(saved.text, roster)
    if saved.filed_in != outlook.book.cycle.pk:
        layout.mend(form, what, value)
        return submit(actor, layout.written(form))
    held, number = _held_actions(outlook, roster), layout.action_named(what)
    on_file = {order.number: order.asset for order in outlook.live}
    # A number may since have passed to another asset's order, which this must not replace.
    form.actions = held | {
        n: said
        for n, said in form.actions.items()
        if on_file.get(n) == actions.read(said, roster).asset
    }
    layout.mend(form, what, value)
    numbers = held.keys() if number is None else {number}
    mended = Form(form.header, {n: said for n, said in form.actions.items() if n in numbers})
    with transaction.atomic():
        return _file(orders.changing(actor), mended, adding=True, mending=numbers)


@transaction.atomic
def rewrite(actor: Actor, number: int, text: str) -> Filed:
    """Files this text in place of one faulty action."""
    outlook = orders.changing(actor)
    roster = _roster(outlook)
    form = parser.parse(text, roster)
    if not form.actions:
        raise Refusal("That gives no asset of yours an order. Nothing changed.", code="no-actions")
    saved = KeptForm.objects.filter(character_id=actor.id, filed_in=outlook.book.cycle.pk).first()
    if saved:  # its hires and brokering still apply
        form.header = parser.parse(saved.text, roster).header | form.header
    return _file(outlook, form, adding=True, mending={number})


def filled_in(actor: Actor) -> str:
    outlook = orders.reading(actor)
    window, given = outlook.book.cycle.window, [each for each in outlook.live if not each.lent_to]
    form = printing.filled_in(outlook.world, outlook.me.id, window, given, outlook.directory)
    if held := _held_actions(outlook, _roster(outlook)):
        form.actions = (form.actions if given else {}) | held
    return layout.written(form)


def _file(
    outlook: Outlook, form: Form, *, adding: bool = False, mending: Collection[int] = ()
) -> Filed:
    book = outlook.book
    orders.require_active(outlook.me)
    reading = reader.read_form(form, _setting(outlook, adding=adding, mending=mending))
    hired = [hires.told(hire) for hire in reading.hires]
    if hired:
        hires.engage(reading.hires, book.cycle)
        outlook = Outlook.of(book)  # read again, now that the hires have their real ids
        reading = reader.read_form(form, _setting(outlook, adding=adding, mending=mending))

    named = {order.asset for order in reading.orders} | {each.asset for each in reading.held}
    staying = {order.number for order in reading.kept}
    numbers = reading.form.actions.keys() | set(mending)
    going = [
        row
        for row in book.orders
        if row.number not in staying and (not row.lapsed or _gives_way(row, named, numbers))
    ]
    before = [(row.basis, row.summary) for row in going]
    rewritten = {order.number for order in reading.orders}
    book.remove([row for row in going if row.number not in rewritten])
    outlook.write(reading.orders)
    earlier = book.remarks.split("\n") if reading.kept or adding else []
    book.submit()
    remarks = [
        *earlier,
        *(each for each in reading.remarks if each not in book.remarks or not earlier),
    ]
    held = [books.Held(*each) for each in sorted([*reading.kept_held, *reading.held])]
    book.hold(held, "\n".join(remarks).strip())
    _keep_filed(outlook, reading, merging=adding or bool(reading.kept))
    bases = {row.basis for row in book.orders}
    return Filed(outlook, reading, hired, [said for basis, said in before if basis not in bases])


def _unrepeated(outlook: Outlook, text: str) -> list[str]:
    last = orders.last_submitted(outlook.book) if books.asks_for_a_repeat(text) else []
    idle = {row.given["asset"] for row in last} - {order.asset for order in outlook.live}
    return [asset.name for asset in outlook.world.assets.values() if asset.id in idle]


def _gives_way(lapsed: Order, named: Collection[str], numbers: Collection[int]) -> bool:
    return lapsed.given["asset"] in named or lapsed.number in numbers


def _setting(outlook: Outlook, *, adding: bool, mending: Collection[int]) -> Setting:
    cycle = outlook.book.cycle
    previous = Cycle.objects.filter(pk=cycle.number - 1).first() if cycle.number > 1 else None
    tried = Allowance.objects.filter(
        cycle=cycle, character_id=int(outlook.me.id), brokering_tried=True
    )
    return Setting(
        outlook.world,
        outlook.directory,
        outlook.me.id,
        cycle.window,
        previous.window if previous else None,
        tried.exists(),
        outlook.live,
        [reader.Held(*each) for each in outlook.book.held],
        {row.number: row.given["asset"] for row in outlook.book.orders if row.lapsed},
        adding,
        set(mending),
        outlook.notes,
        lambda: [
            orders.as_settled(row, outlook.directory) for row in orders.last_submitted(outlook.book)
        ],
    )


def _roster(outlook: Outlook) -> Roster:
    return Roster(outlook.world, outlook.me.id, outlook.directory, outlook.notes)


def _assets_alone(actor: Actor) -> Roster:
    world = loading.own_assets(actor.id, actor.name, cycles.the_open_one())
    return Roster(world, str(actor.id), Directory.of(()), loading.asset_notes(actor.id))


def _held_actions(outlook: Outlook, roster: Roster) -> dict[int, dict[str, str]]:
    return {
        held.number: said
        for held in outlook.book.held
        for said in parser.parse(held.words, roster).actions.values()
    }


def _no_actions(actor: Actor, text: str) -> Refusal:
    """Longer text goes to the storytellers as a request, so that it is on record as on time."""
    where = f"Your text is kept: {mention('+influence/mend')} shows it."
    if len(text) >= _SHORTEST_REQUEST:
        with suppress(Refusal):
            request = filing.file(actor, books.BUCKET, f"{actor.name}'s unread form", text)
            where = f"The storytellers have it as request {request.pk}."
    return Refusal(
        f"That gives no asset of yours an order, so your orders are as they were. {where}",
        hint="Start each action with the asset's name, as in Owl: follow Gina. "
        f"{mention('+influence/form')} prints a form to fill in, and "
        f"{mention('+influence/repeat')} gives your last orders again.",
        code="no-actions",
    )


def _saved(actor: Actor) -> KeptForm:
    saved = KeptForm.objects.filter(character_id=actor.id).first()
    if saved is None:
        raise Refusal(
            f"You have sent no form yet. {mention('+influence/form')} prints one to fill in."
        )
    return saved


def _keep_filed(outlook: Outlook, reading: Reading, *, merging: bool) -> None:
    """Keeps the form with its actions numbered as the orders are, so that /mend can name them."""
    book, form = outlook.book, reading.form
    saved = KeptForm.objects.filter(character_id=book.actor.id, filed_in=book.cycle.pk).first()
    waiting = reading.brokering is not None
    if saved and merging:
        earlier = parser.parse(saved.text, _roster(outlook))
        staying = {order.number for order in reading.kept}
        before = {number: said for number, said in earlier.actions.items() if number in staying}
        waiting = waiting or (saved.awaits_confirmation and "brokering" not in form.header)
        header = (earlier.header if waiting else {}) | form.header
        form = Form(header, before | form.actions, form.remarks)
    KeptForm(
        character_id=book.actor.id,
        text=layout.written(form),
        filed_in=book.cycle.pk,
        awaits_confirmation=waiting,
    ).save()
