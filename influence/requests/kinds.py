"""Requests that another feature files and keeps, such as influence submissions."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Protocol

from influence.actor import Actor
from influence.text.screens import Block, Screen

if TYPE_CHECKING:
    from influence.requests.models import Request


class RequestKind(Protocol):
    key: str

    def claims(self, title: str, text: str) -> bool:
        """Whether a new +request is one of these."""

    def near_miss(self, title: str) -> str:
        """A caution for an ordinary request that may have been meant as one of these, or ""."""

    def file(self, actor: Actor, title: str, text: str) -> Screen:
        """Handles that +request in place of the usual filing."""

    def hidden_from(self, actor: Actor, numbers: Collection[int]) -> Collection[int]:
        """Of these requests, the ones that this storyteller must not know of."""

    def details(self, actor: Actor, request: "Request") -> Sequence[Block]:
        """Shown under the request's text, to someone who may read the request."""


registered: list[RequestKind] = []
