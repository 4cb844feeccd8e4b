"""+npc."""

from dataclasses import replace

from influence.actor import Actor, Role
from influence.characters import notices, pastes
from influence.dispatch import Command
from influence.errors import Refusal
from influence.npcs import services
from influence.text import arguments
from influence.text.escapes import as_typed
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
    from influence.catalog import run_line  # the catalog lists this command too

    if not typed:
        names = listed(npc.name for npc in services.everyone(actor))
        return reply(f"NPCs: {names or 'none yet'}.", hint("Make one with +npc/add <name>."))
    name, line = arguments.split(typed, "=", "Give an NPC, an equals sign, and a command.")
    with services.as_npc(actor, name, line) as npc:
        screen = run_line(npc, as_typed(line))
    if screen.paste:
        pastes.take(npc, pastes.CANCEL, run_line)
        raise Refusal("An NPC cannot paste. Send the text on one line, with %r for its breaks.")
    waiting = services.collect_notices(npc)
    return replace(screen, blocks=[*screen.blocks, *notices.screen(waiting, npc.now).blocks])
