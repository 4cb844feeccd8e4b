"""Requests that another feature files and keeps, such as influence submissions."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Protocol

from influence.core.actor import Actor
from influence.errors import Refusal
from influence.text.marks import mention
from influence.text.screens import Block, Screen

if TYPE_CHECKING:
    from influence.requests.models import Request


class RequestKind(Protocol):
    key: str

    def claims(self, actor: Actor, title: str, text: str) -> bool:
        """Whether a new +request is one of these."""

    def near_miss(self, actor: Actor, request: "Request") -> str:
        """A caution, or "", for a new request or a reply on one of these that did nothing more."""

    def file(self, actor: Actor, title: str, text: str) -> Screen:
        """Handles that +request in place of the usual filing."""

    def add(self, actor: Actor, request: "Request", text: str) -> Screen | None:
        """Handles a comment on one of these in place of the usual entry, or returns None."""

    def end(self, actor: Actor, request: "Request", status: str, *, insist: bool) -> None:
        """Undoes what one of these asked for, as it is ended by hand, or raises Refusal.

        With `insist`, the game's own jobs system has already denied it.
        """
        raise Refusal(
            f"Request {request.number} closes with its cycle, not by hand.",
            hint=f"Its owner can take it back with {mention('+influence/withdraw')} until the "
            f"deadline. See {mention('+cycle')} for the dates.",
        )

    def hidden_from(self, actor: Actor, numbers: Collection[int]) -> Collection[int]:
        """Returns those of these requests that this storyteller must not know of."""

    def details(self, actor: Actor, request: "Request") -> Sequence[Block]:
        """Returns what to show under the request's text, to someone who may read it."""
