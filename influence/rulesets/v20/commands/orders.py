"""+influence: giving and submitting orders."""

from influence.characters import pastes
from influence.core.actor import Actor
from influence.core.dispatch import Command
from influence.cycles.windows.services import cycles, undoing
from influence.cycles.windows.services import orders as books
from influence.rulesets.v20.screens import forms as form_screens
from influence.rulesets.v20.screens import orders as screens
from influence.rulesets.v20.services import forms, orders
from influence.text import arguments
from influence.text.arguments import UsageError
from influence.text.marks import mention
from influence.text.screens import Block, Quote, Screen, Text, Verbatim, bullet, hint, reply
from influence.text.words import listed

INFLUENCE = Command(
    "+influence",
    "Give your assets their orders for the cycle, submit them, and read what came of them. "
    "+assets lists your assets, and +influence/commands the other commands.",
    basics=("", "add", "remove", "submit", "paste", "report"),
)


@INFLUENCE.switch("", "orders", "list")
def dashboard(actor: Actor, typed: str) -> Screen:
    """+influence

    Shows the deadline, your Influence dice, your orders, and what to do next.

    Example: +influence
    """
    if typed:
        instead = f"To give one in your own words, use {mention('+influence/submit <words>')}"
        if actor.is_storyteller:
            instead = f"{mention('+cycle/view <character>')} shows theirs"
        raise UsageError(f"This shows only your own orders. {instead}.")
    return screens.dashboard(orders.dashboard(actor))


@INFLUENCE.switch("add", "order")
def add(actor: Actor, typed: str) -> Screen:
    """+influence/add <asset>=<action> [<target>] [at <place>] [+<dice>]
    [using <expertise>][: <text>]

    Gives an asset its order, and works out its pool. The dice are from your Influence, and the
    text is for the storyteller. Plain words after the equals sign are read as a form's are.

    A contact can gather or listen for rumors. An ally can act, uncover or cripple. A spy can
    surveil, monitor, scout or run counterintel. Backup can secure, defend or attack. A retainer
    can do any of these. Before the colon, "lethal" makes wounds lethal, and "standing" renews a
    guard each cycle.

    Example: +influence/add Owl=scout Port Houston: Who is new on the night shift?
    """
    return screens.written(orders.add(actor, typed), "Added")


@INFLUENCE.switch("edit", "change")
def edit(actor: Actor, typed: str) -> Screen:
    """+influence/edit <n>=[<asset>=]<action> ...

    Rewrites an order, as for /add; its text stays unless you give new text after a colon. With no
    action, it changes only the parts that you give. A submitted order stays submitted.

    Example: +influence/edit 1=+2
    Example: +influence/edit 1=gather Gina using Information Gathering: Who does she meet?
    """
    number, rest = arguments.split(
        typed, "=", "Give the order's number, an equals sign, and the change."
    )
    return screens.written(
        orders.edit(actor, arguments.number(number, "the order"), rest), "Changed"
    )


@INFLUENCE.switch("remove", "delete", "del")
def remove(actor: Actor, typed: str) -> Screen:
    """+influence/remove <n>[, <n>]|all

    Drops orders. The rest keep their numbers.

    Example: +influence/remove 1
    """
    wanted = arguments.required(typed, "Say which order.").replace(",", " ").split()
    numbers = (arguments.number(each, "the order") for each in wanted)
    book, removed, dropped = books.remove(actor, None if typed.lower() == "all" else list(numbers))
    blocks: list[Block] = []
    for order in removed:
        blocks.append(bullet(f"{order.number}. {order.summary}"))
        if order.text:
            blocks += [Text("Its text read:", indent=2), Quote(order.text)]
    blocks += [Quote(held.words) for held in dropped]
    undo = hint(f"{mention('+influence/undo')} takes that back.")
    return reply(f"Removed from {book.cycle}:", *blocks, undo)


@INFLUENCE.switch("pick")
def pick(actor: Actor, typed: str) -> Screen:
    """+influence/pick <n>=<choice>

    Says which reading of an order you meant, when your words could mean several. Choice 1 is the
    likeliest, and "yes" takes the only one. If none is right, use /edit.

    Example: +influence/pick 1=1
    """
    number, choice = arguments.split(
        typed.replace(" ", "=", "=" not in typed),
        "=",
        "Give the order's number, an equals sign, and the number of your choice.",
    )
    picked = orders.pick(actor, arguments.number(number, "the order"), choice)
    return screens.written(picked, "Settled")


@INFLUENCE.switch("undo")
def undo(actor: Actor, typed: str) -> Screen:
    """+influence/undo

    Takes back your last change to your orders, and brings back whatever it removed. Type it again
    to undo the undo. It does not reverse a roll, a hire or a withdrawal.

    Example: +influence/undo
    """
    return form_screens.undone(undoing.undo(actor))


@INFLUENCE.switch("submit")
def submit(actor: Actor, typed: str) -> Screen:
    """+influence/submit [<form>|<request>]

    Files your orders, so that they count. Later changes stay submitted. Given a form, with %r for
    its line breaks, or the number of a request that holds one, it files that too. A form replaces
    only the orders of the assets that it names.

    Example: +influence/submit
    Example: +influence/submit Resource Name: Owl%rAction: Scout Port Houston%rExpected Dice: 8
    """
    if (request := arguments.as_number(typed)) is not None:
        return form_screens.filed(forms.submit_request(actor, request))
    if typed:
        return form_screens.filed(forms.submit(actor, typed.removeprefix("=")))
    return screens.submitted(orders.Outlook.of(books.submit(actor)))


@INFLUENCE.switch("withdraw", "unsubmit")
def withdraw(actor: Actor, typed: str) -> Screen:
    """+influence/withdraw

    Takes your submission back. The orders are kept, and count only if you submit them again.

    Example: +influence/withdraw
    """
    if typed:
        raise UsageError(
            "This takes back all of your orders. To drop one, use "
            f"{mention('+influence/remove <n>')}."
        )
    book = books.withdraw(actor)
    return reply(
        f"Withdrawn. Your orders for {book.cycle} are kept, but no longer count.",
        hint(
            f"{mention('+influence/submit')} sends them again, until "
            f"{cycles.moment(book.cycle.deadline)}."
        ),
    )


@INFLUENCE.switch("paste")
def paste(actor: Actor, typed: str) -> Screen:
    """+influence/paste

    Takes an Influence Submission form over many lines, up to one that holds only a dot, and
    submits it.

    Example: +influence/paste
    """
    cycles.the_open_one()
    return pastes.begin(actor, f"+influence/submit ={typed}\n", "your form")


@INFLUENCE.switch("form")
def form(actor: Actor, typed: str) -> Screen:
    """+influence/form

    Prints your orders as a form, or a blank one, to copy and send back with /paste.

    Example: +influence/form
    """
    return reply(Verbatim(forms.filled_in(actor)))


@INFLUENCE.switch("mend", "fix")
def mend(actor: Actor, typed: str) -> Screen:
    """+influence/mend [[<action>/]<field>=<value>]

    Changes one field of a form that you sent, and files that action again. "<action>=drop"
    removes an action. On its own, it shows that form.

    Example: +influence/mend
    Example: +influence/mend 1/Expected Dice=8
    """
    if not typed:
        return reply(Verbatim(forms.kept(actor)))
    what, equals, value = typed.partition("=")
    if not equals:
        raise UsageError("Give the field, an equals sign, and its new value.")
    return form_screens.filed(forms.mend(actor, what.strip(), value.strip()))


@INFLUENCE.switch("confirm")
def confirm(actor: Actor, typed: str) -> Screen:
    """+influence/confirm

    Rolls the Power Brokering that your form asks for, and files the actions that were waiting for
    those dice. If the roll fails, they stay on file for you to mend.

    Example: +influence/confirm
    """
    return form_screens.filed(forms.confirm(actor))


@INFLUENCE.switch("repeat")
def repeat(actor: Actor, typed: str) -> Screen:
    """+influence/repeat

    Copies your last cycle's orders into this one, as far as they are still legal.

    Example: +influence/repeat
    """
    return screens.written(orders.repeat(actor), "Repeated")


@INFLUENCE.switch("standing")
def standing(actor: Actor, typed: str) -> Screen:
    """+influence/standing [<n>[=off]]

    Marks a guard order to renew itself each cycle, with no need to submit it again.

    Example: +influence/standing
    Example: +influence/standing 2
    """
    number, setting = arguments.split_optional(typed.replace(" ", "=", "=" not in typed), "=")
    if not number:
        kept = listed(str(order.number) for order in orders.reading(actor).live if order.standing)
        return reply(
            f"Standing orders: {kept or 'none'}.",
            hint(f"Mark a guard with {mention('+influence/standing <n>')}."),
        )
    wanted = arguments.yes_or_no(setting or "on", "whether it stands")
    return screens.written(
        orders.set_standing(actor, arguments.number(number, "the order"), standing=wanted),
        "Changed",
    )
