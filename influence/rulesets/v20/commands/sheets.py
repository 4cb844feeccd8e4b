"""+influence: the sheet, areas, stance and dossier; and +npc/add, which starts a sheet."""

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.screens import sheets as screens
from influence.rulesets.v20.services import dossiers, hiding, loading, sheets
from influence.text import arguments
from influence.text.marks import mention
from influence.text.screens import Screen, Text, hint, reply
from influence.text.words import listed

INFLUENCE = Command("+influence")
# A game with no windowed ruleset keeps these two, since it uses our sheets.
SETTING = Command("+influence", basics=("set",))
NPC = Command("+npc")


@INFLUENCE.switch("dossier", "known")
def dossier(actor: Actor, typed: str) -> Screen:
    """+influence/dossier

    Lists what you know of others' assets. Only these can be crippled or attacked. A storyteller
    can add a character's name.

    Example: +influence/dossier
    """
    who, entries = dossiers.dossier(actor, typed if actor.is_storyteller else "")
    return screens.dossier(who.name, entries, loading.rules())


@INFLUENCE.switch("targets", "roster")
def targets(actor: Actor, typed: str) -> Screen:
    """+influence/targets

    Lists the characters, places and organisations that anyone can name in an order, and any secret
    ones that you know of.

    Example: +influence/targets
    """
    public, _ = loading.public_and_secret_names()
    return screens.targets(public.targets(), hiding.known(actor))


@INFLUENCE.switch("give", "share")
def give(actor: Actor, typed: str) -> Screen:
    """+influence/give <entry>=<character>

    Hands someone a copy of a dossier entry, or tells them of one of your own assets or places.
    They learn that it came from you, and it is logged.

    Example: +influence/give Owl=Gina
    """
    clue, to = dossiers.hand_over(
        actor, *arguments.split(typed, "=", "Say what to give, and to whom.")
    )
    return reply(f"You tell {to.name} of {clue.label}, {clue.detail}.")


@INFLUENCE.switch("sheet")
def sheet(actor: Actor, typed: str) -> Screen:
    """+influence/sheet

    Shows the traits that these rules use. A storyteller can add a character's name.

    Example: +influence/sheet
    """
    return screens.sheet(sheets.sheet(actor, typed))


@INFLUENCE.switch("areas", "area")
def areas(actor: Actor, typed: str) -> Screen:
    """+influence/areas [<area>, <area>]

    Lists the Areas of Influence, or chooses yours: one for each dot of Influence. Only a
    storyteller can change a choice, with <character>=<area>, <area>.

    Example: +influence/areas
    """
    if not typed:
        return screens.areas(sheets.sheet(actor, ""))
    name, _, wanted = typed.rpartition("=")
    who, chosen = sheets.choose_areas(
        actor, name.strip(), arguments.required(wanted, 'Name the areas, or "none".')
    )
    return reply(f"{who.name}'s areas are now: {listed(chosen) or 'none'}.")


@INFLUENCE.switch("expertise")
def expertise(actor: Actor, typed: str) -> Screen:
    """+influence/expertise [<area>]

    Lists the Areas of Expertise that a contact or ally can have.

    Example: +influence/expertise Underworld
    """
    rules = loading.rules()
    return screens.expertise(rules, [spelling.area(typed, rules)] if typed else list(rules.areas))


@INFLUENCE.switch("stance")
def stance(actor: Actor, typed: str) -> Screen:
    """+influence/stance [evade|fight]

    Says what you do if Backup comes for you. Evading rolls Wits + Elusion, and if it works you
    never know. Fighting rolls Dexterity + your best combat ability, and can harm the squad.

    Example: +influence/stance fight
    """
    return reply(f"If you are attacked, you will {sheets.stance(actor, typed)}.")


@SETTING.switch("set", role=Role.STORYTELLER)
def set_traits(actor: Actor, typed: str) -> Screen:
    """+influence/set <character>/<trait>=<value>
    +influence/set <character>=<trait> <value>, <trait> <value>

    Sets traits on a sheet: backgrounds, attributes, abilities, and the points spent on a merit.
    A specialty goes in brackets after its rating, and (none) removes it. "Sees spirits" takes yes
    or no.

    Example: +influence/set Mack/Contacts=4
    Example: +influence/set Mack=Wits 4 (Ambushes), Stealth 2, sees spirits yes
    """
    left, right = arguments.split(
        typed, "=", "Give a character and a trait, an equals sign, and its value."
    )
    name, trait = arguments.split_optional(left, "/")
    ratings = [(trait, right)] if trait else arguments.pairs(right)
    if not ratings:
        raise arguments.UsageError("Give a trait and its value.")
    who, changes, misfits = sheets.set_traits(actor, name, ratings)
    return reply(f"{who.name}: {listed(changes)}.", *(Text(text, "warn") for text in misfits))


@INFLUENCE.switch("grant", role=Role.STORYTELLER)
def grant(actor: Actor, typed: str) -> Screen:
    """+influence/grant <character>=<owner>/<asset>

    Puts an asset, someone's Resources or a secret place into a dossier, as when it comes out in
    a scene. The character is told.

    Example: +influence/grant Mack=Gina/Shade
    """
    clue, to = dossiers.grant(actor, *arguments.split(typed, "=", "Say who learns, and of what."))
    return reply(f"{to.name} now knows of {clue.label}, {clue.detail}.")


@INFLUENCE.switch("revoke", role=Role.STORYTELLER)
def revoke(actor: Actor, typed: str) -> Screen:
    """+influence/revoke <character>=<entry>

    Takes an entry out of a dossier. The character is told.

    Example: +influence/revoke Mack=Gina/Resources
    """
    clue, who = dossiers.revoke(
        actor, *arguments.split(typed, "=", "Say whose dossier, and which entry.")
    )
    return reply(f"{clue.label} is no longer in {who.name}'s dossier.")


@NPC.switch("add", "create", role=Role.STORYTELLER)
def add_npc(actor: Actor, typed: str) -> Screen:
    """+npc/add <name>[=secret]

    Makes an NPC. Until it has an attribute or ability, it rolls 6 dice. To a player who has not
    learned of a secret one, its name is like any made-up name.

    Example: +npc/add Father Ruiz
    Example: +npc/add The Archbishop=secret
    """
    name, how = arguments.split_optional(typed, "=")
    if "=" in typed and how.lower() != "secret":
        raise arguments.UsageError('Only the word "secret" can follow the equals sign.')
    name = sheets.create_npc(actor, name, secret=bool(how)).name
    return reply(
        f"{name} is now {'a secret' if how else 'an'} NPC.",
        hint(
            f"Give it backgrounds with {mention('+influence/set')}, and assets with "
            f"{mention(f'+note/add {name}/Spies/...')}"
        ),
        hint(f"Then give it orders: {mention(f'+npc {name}=')}{mention('+influence/add ...')}"),
    )
