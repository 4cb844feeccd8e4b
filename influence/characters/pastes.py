"""Long text sent over many lines.

A switch returns `begin(...)`. The way in then hands each of that character's lines to `take`
until it returns a screen; after a reload or login, `is_pasting` says whether to go on. When a
lone "." arrives, the command runs as if the whole text had been typed after it on one line.
"""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction

from influence.characters.models import Paste
from influence.core import limits
from influence.core.actor import Actor
from influence.errors import Refusal
from influence.text.escapes import as_typed, printable
from influence.text.screens import Screen, hint, refusal_screen, reply

END = "."
CANCEL = "@cancel"
INSTRUCTIONS = f"End with a line that holds only a dot ({END}), or type {CANCEL} to give up."


def begin(actor: Actor, command: str, what: str) -> Screen:
    """`command` is the line that the text will complete, such as "+note/add Plan="."""
    Paste(character_id=actor.id, command=as_typed(command)).save()
    return replace(reply(f"Paste {what} now.", hint(INSTRUCTIONS)), paste=True)


def is_pasting(character_id: int) -> bool:
    return Paste.objects.filter(character_id=character_id).exists()


def last_line(character_id: int) -> str:
    text = Paste.objects.filter(character_id=character_id).values_list("text", flat=True).first()
    return (text or "").rstrip().rpartition("\n")[2]


def spoil(character_id: int, fault: str) -> None:
    """Records that a paste lost lines. The rest are still swallowed, so none runs as a command."""
    Paste.objects.filter(character_id=character_id, fault="").update(fault=fault)


@transaction.atomic
def take(actor: Actor, line: str, run: Callable[[Actor, str], Screen]) -> Screen | None:
    """Takes one pasted line. After the last, it has `run` carry out the command."""
    paste = Paste.objects.filter(character_id=actor.id).first()
    if paste is None:
        return reply("That paste has already ended. Type the line again.")
    if line.strip().lower() == CANCEL:
        paste.delete()
        return reply("Paste cancelled. Nothing was saved.")
    if line.strip() != END:
        _append(paste, printable(line))
        return None
    if paste.fault:
        screen = refusal_screen(Refusal(f"Nothing was saved. {paste.fault}"))
    else:
        screen = run(actor, paste.command + paste.text)
    paste.delete()
    return screen


def _append(paste: Paste, line: str) -> None:
    if paste.fault:
        return
    paste.text += line.rstrip() + "\n"
    if len(paste.text) > limits.TEXT_LENGTH:
        paste.text = ""
        paste.fault = f"The paste is over {limits.TEXT_LENGTH:,} characters. Shorten it."
    paste.save(update_fields=["text", "fault"])
