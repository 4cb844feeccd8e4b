"""+npc."""

from dataclasses import replace

from influence.catalog import run_line
from influence.characters import pastes
from influence.core.actor import Actor, Role
from influence.core.dispatch import Command
from influence.errors import Refusal
from influence.notices import services as notices
from influence.npcs import services
from influence.text import arguments
from influence.text.escapes import as_typed
from influence.text.marks import mention
from influence.text.screens import Screen, hint, reply
from influence.text.words import listed

NPC = Command(
    "+npc", "Characters whom storytellers run, with assets and orders like anyone's.", ("+npcs",)
)


@NPC.switch("", "as", role=Role.STORYTELLER)
def act(actor: Actor, typed: str) -> Screen:
    """+npc [<name>=<command>]

    Lists the NPCs, or types one of these commands as one, such as +influence or +note. It is
    logged, and any notices that were waiting for the NPC follow the reply.

    Example: +npc
    Example: +npc The Sheriff=+influence
    """
    if not typed:
        names = listed(npc.name + " (secret)" * npc.secret for npc in services.everyone(actor))
        return reply(
            f"NPCs: {names or 'none yet'}.", hint(f"Make one with {mention('+npc/add <name>')}.")
        )
    name, line = arguments.split(typed, "=", "Give an NPC, an equals sign, and a command.")
    with services.as_npc(actor, name, line) as npc:
        screen = run_line(npc, as_typed(line))
    if screen.paste:
        pastes.take(npc, pastes.CANCEL, run_line)
        raise Refusal("An NPC cannot paste. Send the text on one line, with %r for its breaks.")
    waiting = services.collect_notices(npc)
    return replace(screen, blocks=[*screen.blocks, *notices.screen(waiting, npc.now).blocks])


@NPC.switch("take", role=Role.STORYTELLER)
def take(actor: Actor, typed: str) -> Screen:
    """+npc/take <name>

    Takes over an NPC whose storyteller has left. If you also play, its orders in the open window
    are dropped unread, since some could be about you, and your colleagues are told.

    Example: +npc/take The Sheriff
    """
    npc, dropped = services.take_over(actor, arguments.required(typed, "Say which NPC."))
    return reply(f"You now run {npc.name}.", "Any orders in the open window are dropped." * dropped)
