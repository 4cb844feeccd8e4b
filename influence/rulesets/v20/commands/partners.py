"""Lending an action, sharing an asset, and the agreement and leave that both need."""

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.rulesets.v20.screens import orders as order_screens
from influence.rulesets.v20.screens import projects as screens
from influence.rulesets.v20.services import partners
from influence.text import arguments, names
from influence.text.screens import Screen, reply

INFLUENCE, ASSETS, CYCLE = Command("+influence"), Command("+assets"), Command("+cycle")


@INFLUENCE.switch("partners")
def listing(actor: Actor, typed: str) -> Screen:
    """+influence/partners

    Lists the assets and projects that you share, and the offers that wait for you.

    Example: +influence/partners
    """
    return screens.pacts(actor.id, partners.own(actor), partners.offers(actor))


@INFLUENCE.switch("lend")
def lend(actor: Actor, typed: str) -> Screen:
    """+influence/lend <asset>=<character>[: <text>]

    Spends an asset's action on helping someone's order. If they accept and a storyteller allows
    it, its successes add to theirs. They do not learn the asset, nor you the order.

    Example: +influence/lend Owl=Gina: He keeps a lookout.
    """
    asset, rest = arguments.split(typed, "=", "Give an asset, an equals sign, and a character.")
    name, text = arguments.split_optional(rest, ":")
    return order_screens.written(partners.lend(actor, asset, name, text), "Lent")


@INFLUENCE.switch("accept")
def accept(actor: Actor, typed: str) -> Screen:
    """+influence/accept <character>[/<asset or project>]
    +influence/accept <character>=<order>

    Agrees to share what someone has offered, or takes their help on one of your orders.

    Example: +influence/accept Gina/Casino
    """
    name, number = arguments.split_optional(arguments.required(typed, "Say whose offer."), "=")
    if not number:
        return reply(screens.pact_told(partners.accept(actor, name)))
    order = arguments.number_between(number, "the order", 1, 999)
    return order_screens.written(partners.take_help(actor, name, order), "Changed")


@INFLUENCE.switch("decline")
def decline(actor: Actor, typed: str) -> Screen:
    """+influence/decline <character>[/<asset or project>]

    Turns down an offer, takes one back, or stops sharing. With only a name, it first means any
    help that they have lent you.

    Example: +influence/decline Gina/Casino
    """
    name = arguments.required(typed, "Say whose offer.")
    if not names.matches(name, [each.label for each in partners.offers(actor)]):
        return reply(screens.pact_told(partners.decline(actor, name)))
    partners.take_help(actor, name, None)
    return reply("None of your orders takes that help, and they have been told.")


@ASSETS.switch("share")
def share(actor: Actor, typed: str) -> Screen:
    """+assets/share <asset>=<character>

    Offers someone the use of an asset, which needs a storyteller's leave too. It stays yours, and
    has no more actions than before: whoever gives it an order first has it for that cycle.

    Example: +assets/share Owl=Gina
    """
    asset, name = arguments.split(typed, "=", "Give an asset, an equals sign, and a character.")
    return reply(screens.pact_told(partners.share_asset(actor, asset, name)))


@CYCLE.switch("allow", role=Role.STORYTELLER)
def allow(actor: Actor, typed: str) -> Screen:
    """+cycle/allow [<owner>/<asset or project>[=<character>]]

    Lists what players have agreed to share, or gives your leave for one. A lent action is an
    order, so takes the ruling "allow" instead.

    Example: +cycle/allow
    """
    if not typed:
        return screens.for_leave(partners.overseen(actor))
    thing, name = arguments.split_optional(typed, "=")
    return reply(screens.pact_told(partners.decide(actor, thing, name, allowed=True)))


@CYCLE.switch("disallow", role=Role.STORYTELLER)
def disallow(actor: Actor, typed: str) -> Screen:
    """+cycle/disallow <owner>/<asset or project>[=<character>]

    Refuses your leave, or ends a sharing. Orders that relied on it lapse.

    Example: +cycle/disallow Mack/Jace=Gina
    """
    actor.require(Role.STORYTELLER)
    thing, name = arguments.split_optional(arguments.required(typed, "Say what is shared."), "=")
    return reply(screens.pact_told(partners.decide(actor, thing, name, allowed=False)))
