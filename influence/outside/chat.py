"""Sending a post through Apprise: escaped, and cut to its service's length."""

import re
from collections.abc import Iterator
from functools import cached_property
from textwrap import wrap
from typing import TYPE_CHECKING

from influence.errors import Refusal
from influence.outside.posts import Post
from influence.outside.routes import Channel
from influence.text.escapes import printable

if TYPE_CHECKING:
    from apprise import Apprise

_GUTTER = "> "
_BREAK = "\u200b"  # a space of no width
# Apprise's Slack plugin makes a ping of "!here>" even with no "<", so both brackets must go.
_HARMLESS = str.maketrans({"<": "\u2039", ">": "\u203a", "@": f"@{_BREAK}"})
_ENTITY_OR_HEADING = re.compile(r"&(?=#?\w+;)|#")
_MARKDOWN = re.compile(r"[\\*_~`|#\[\]-]")


class Chat:
    """One channel's link. It is kept between posts, as Apprise's plugin holds the rate limit."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel

    @cached_property
    def apprise(self) -> "Apprise":
        """It is slow to load, so the game's thread never asks for it."""
        try:
            from apprise import Apprise, AppriseAsset
        except ImportError:
            raise Refusal("Apprise is missing. Install evennia-influence[notify].") from None
        # Apprise's own time limit would abandon a call that may yet succeed, and so repeat a post.
        asset = AppriseAsset(async_mode=False, service_timeout=0, interpret_emojis=None)
        loaded = Apprise(asset=asset)
        if not loaded.add([self.channel.url]) or len(loaded) != 1:
            raise Refusal("Apprise cannot read this URL.")
        return loaded

    def send(self, post: Post, sent: int = 0) -> bool:
        """Sends the part that follows those already sent, and returns whether it was the last."""
        pieces = parts(post, self.apprise[0].body_maxlen, is_discord=self.channel.is_discord)
        for piece in pieces[sent : sent + 1]:
            with self.apprise.notify(piece, body_format="text") as result:
                if not result:
                    reasons = [entry.message for entry in result.logs()]
                    raise Refusal(printable(reasons[-1]) if reasons else "It was not accepted.")
        return sent + 1 >= len(pieces)


def parts(post: Post, limit: int, *, is_discord: bool) -> list[str]:
    # Apprise keeps a few characters of the limit for itself.
    room, found = limit - 10, [""]
    for line in _lines(post, room, is_discord=is_discord):
        if found[-1] and _length(f"{found[-1]}\n{line}") > room:
            found.append("")
        found[-1] = f"{found[-1]}\n{line}".lstrip()
    return found


def _lines(post: Post, room: int, *, is_discord: bool) -> Iterator[str]:
    for line in post.text.splitlines():
        yield from wrap(line, room)
    if is_discord and post.deadline:
        yield f"Your time: <t:{int(post.deadline.timestamp())}:F>"
    # A line is cut before it is escaped, which at most doubles it, so that no escape is cut in two.
    for line in printable(post.quote).splitlines():
        for piece in wrap(line, (room - len(_GUTTER)) // 2) or [""]:
            yield _GUTTER + _escaped(piece, is_discord=is_discord)
    if post.link:
        yield post.link
    if is_discord:
        yield from wrap(" ".join(f"<@{user}>" for user in post.mentions), room)


def _escaped(text: str, *, is_discord: bool) -> str:
    text = text.translate(_HARMLESS)
    if is_discord:
        return _MARKDOWN.sub(r"\\\g<0>", text)
    return _ENTITY_OR_HEADING.sub(rf"\g<0>{_BREAK}", text)


def _length(text: str) -> int:
    """Counts UTF-16 units, since a service may take an emoji for two characters."""
    return len(text.encode("utf-16-le")) // 2
