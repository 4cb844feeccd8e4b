"""+npc: secret names, and a whole faction's orders."""

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.rulesets.v20.screens import factions as screens
from influence.rulesets.v20.services import factions, hiding
from influence.text import arguments
from influence.text.screens import Screen

SECRETS = Command("+npc")  # in every game
ORDERS = Command("+npc")


@SECRETS.switch("reveal", "secrets", role=Role.STORYTELLER)
def reveal(actor: Actor, typed: str) -> Screen:
    """+npc/reveal [<name>[=<characters>]]

    Tells these characters of a secret NPC or organisation. With no characters, it makes the name
    public. On its own, it lists the secret names and who knows each.

    Example: +npc/reveal
    Example: +npc/reveal The Bishop=Mack
    """
    if not typed:
        return screens.secrets(hiding.who_knows(actor))
    name, readers = arguments.split_optional(typed, "=")
    if "=" not in typed:
        return screens.revealed(hiding.set_secret(actor, name, secret=False))
    if not arguments.few(readers):
        raise arguments.UsageError("Say who learns of it.")
    return screens.revealed(*hiding.reveal_to(actor, name, arguments.few(readers)))


@SECRETS.switch("hide", role=Role.STORYTELLER)
def hide(actor: Actor, typed: str) -> Screen:
    """+npc/hide <name>

    Makes a public NPC or organisation secret. Players may remember having seen its name.

    Example: +npc/hide The Sheriff
    """
    name = arguments.required(typed, "Say which NPC or organisation.")
    return screens.hidden(hiding.set_secret(actor, name, secret=True))


@ORDERS.switch("orders", "faction", role=Role.STORYTELLER)
def give_orders(actor: Actor, typed: str) -> Screen:
    """+npc/orders <faction>=<asset>=<action>[; <asset>=<action>]
    +npc/orders <faction>=repeat

    Gives orders for an NPC, or for all the NPCs in an organisation. Write each as for
    +influence/add; if any is faulty, none is added. "repeat" copies each member's last orders.

    Example: +npc/orders The Bishop=Rats=surveil Mack
    """
    faction, orders = arguments.split(
        typed, "=", 'Give a faction, an equals sign, and its orders or "repeat".'
    )
    if orders.lower() == "repeat":
        return screens.ordered(*factions.repeat(actor, faction))
    return screens.ordered(factions.give(actor, faction, orders))
