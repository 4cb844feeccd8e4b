"""The three names for requests. Games differ on which switch goes where, so all share them."""

from collections.abc import Callable
from functools import partial, update_wrapper

from influence.core.actor import Actor, Role
from influence.core.dispatch import Command, Handler
from influence.requests.services import buckets
from influence.text.arguments import UsageError, number, split_optional
from influence.text.marks import mention
from influence.text.screens import Screen

_SHARED = (
    f"{mention('+request')}, {mention('+myjob')} and {mention('+job')} take the same switches."
)
_BASICS = ("", "add", "paste", "close", "reply", "approve", "deny")


def _bucket_as_a_switch(spelling: str, arguments: str) -> tuple[str, str] | None:
    """Rewords "/build Flat=..." as "/create BUILD/Flat=..."."""
    bucket = buckets.named(spelling)
    return ("create", f"{bucket}/{arguments}") if bucket and "=" in arguments else None


REQUEST = Command(
    "+request",
    f"Asks the storytellers for something, and keeps the conversation. {_SHARED}",
    aliases=("+req", "+requests"),
    reword=_bucket_as_a_switch,
    basics=_BASICS,
)
MYJOBS = Command(
    "+myjobs", f"The requests that you filed or are on. {_SHARED}", ("+myjob",), basics=_BASICS
)
JOBS = Command(
    "+jobs", f"For a storyteller, everyone's requests. {_SHARED}", ("+job",), basics=_BASICS
)

DeskHandler = Callable[[Actor, str, bool], Screen]


def switch(*spellings: str, role: Role = Role.PLAYER) -> Callable[[Handler], Handler]:
    def add(handler: Handler) -> Handler:
        for command in (REQUEST, MYJOBS, JOBS):
            command.switch(*spellings, role=role)(handler)
        return handler

    return add


def desk_switch(*spellings: str) -> Callable[[DeskHandler], DeskHandler]:
    """For a switch that is also told whether a storyteller typed it under +jobs."""

    def add(handler: DeskHandler) -> DeskHandler:
        def run(command: Command, actor: Actor, arguments: str) -> Screen:
            return handler(actor, arguments, command is JOBS and actor.is_storyteller)

        for command in (REQUEST, MYJOBS, JOBS):
            command.switch(*spellings)(update_wrapper(partial(run, command), handler))
        return handler

    return add


def number_and_rest(arguments: str, missing: str = "") -> tuple[int, str]:
    """Reads "<number>=<rest>". With `missing`, the rest is required."""
    typed, rest = split_optional(arguments, "=")
    found = number(typed, "the request")
    if missing and not rest:
        raise UsageError(f"Give the request's number, then =, then {missing}.")
    return found, rest
