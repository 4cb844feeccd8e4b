"""+assets."""

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.rulesets.v20.screens import assets as screens
from influence.rulesets.v20.services import assets, handover
from influence.text import arguments
from influence.text.screens import Screen, reply
from influence.text.words import sentence

ASSETS = Command(
    "+assets",
    "Your contacts, allies, spies, backup and retainers. Each is a +note in the category Contacts, "
    "Allies, Spies, Spirit Slaves, Backup or Retainers, and can be used once it is approved.",
    aliases=("+asset",),
)


@ASSETS.switch("", "list", "view")
def look(actor: Actor, typed: str) -> Screen:
    """+assets [<asset>]

    Lists your assets with their dice and state, and your empty slots; or shows one in full. A
    storyteller can name a <character>, or <character>/<asset>.

    An asset's note is read for these lines, and the rest is prose. Level: 1 to 5. For a contact
    or ally, Area of Influence: and Area of Expertise:. Merits: Supernatural Asset, or Pawns 3.
    For a spy, Animal: yes. For a retainer, Stats: Wits 3, Stealth 2 (Crowds), and Ghoul: yes with
    Age: in years.

    Example: +assets
    Example: +assets Jace
    """
    shown = assets.look(actor, typed)
    return screens.detail(shown, shown.chosen) if shown.chosen else screens.listing(shown)


@ASSETS.switch("spirits", role=Role.STORYTELLER)
def spirits(actor: Actor, typed: str) -> Screen:
    """+assets/spirits <character>/<asset>=yes|no

    Says whether an asset sees spirits, and so can oppose or attack a wraith.

    Example: +assets/spirits Mack/Owl=yes
    """
    who, what, value = _addressed(typed)
    return reply(
        f"{assets.set_sees_spirits(actor, who, what, sees=arguments.yes_or_no(value, 'that'))}."
    )


@ASSETS.switch("state", role=Role.STAFF)
def state(actor: Actor, typed: str) -> Screen:
    """+assets/state <character>/<asset>=ready|disabled|destroyed [until <day>]

    Sets an asset's state by hand; "ready" reverses its harm. For <character>/Resources, "ready"
    reverses the latest hit. The owner is told, and it is logged.

    Example: +assets/state Mack/Owl=disabled
    """
    return reply(f"{sentence(assets.set_state(actor, *_addressed(typed)))}. This is logged.")


@ASSETS.switch("give", "transfer", role=Role.STORYTELLER)
def give(actor: Actor, typed: str) -> Screen:
    """+assets/give <character>/<asset>=<character>

    Hands an asset to someone who has a free slot for it. Its note and any harm go with it, and
    its orders in the open window are removed. Both are told, and it is logged.

    Example: +assets/give Mack/Crew=The Sheriff
    """
    giver, asset, taker = handover.give(actor, *_addressed(typed))
    return reply(f"{giver.name}/{asset.name} is now {taker.name}'s, with its note as it stands.")


def _addressed(typed: str) -> tuple[str, str, str]:
    missing = "Give <character>/<asset>, an equals sign, and the value."
    address, value = arguments.split(typed, "=", missing)
    return *arguments.split(address, "/", missing), value
