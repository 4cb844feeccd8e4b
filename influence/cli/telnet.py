"""A small blocking client for an Evennia game's telnet port.

It never sleeps. After a line it asks the Server a question out of band, over GMCP; the Server
takes a session's input in order, so the answer marks the end of the line's reply. The question
is not a command, so this works at the login screen and in the middle of a paste too.
"""

import re
import socket
import struct
import time
from collections.abc import Callable
from types import TracebackType
from typing import Self, TypeVar

from influence.cli.ports import LOOPBACK

_IAC, _SB, _SE = b"\xff", b"\xfa", b"\xf0"
_WILL, _DO = b"\xfb", b"\xfd"
_NAWS, _GMCP = b"\x1f", b"\xc9"
_QUESTION = _IAC + _SB + _GMCP + b'Get.Value {"name": "servername"}' + _IAC + _SE
_ANSWER = re.compile(rb"\xff\xfa\xc9[\w.]+ \{\"name\": \"servername\".*?\xff\xf0", re.DOTALL)
_NEGOTIATION = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].|[\xf0-\xf9])", re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_GREETING = re.compile(rb"connect.*\n", re.IGNORECASE)

T = TypeVar("T")


class LoginError(Exception):
    """The game refused a name and password."""


def connect_line(name: str, password: str) -> str:
    return f'connect "{name}" {password}' if " " in name else f"connect {name} {password}"


class Telnet:
    """Connects at once. `greeting` is the connection screen; `raw` is the last reply's bytes."""

    def __init__(
        self, port: int, host: str = LOOPBACK, *, width: int | None = None, timeout: float = 60
    ) -> None:
        self._socket = socket.create_connection((host, port), timeout)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._timeout = timeout
        self._unread = b""
        self.raw = b""
        if width is not None:
            size = struct.pack("!HH", width, 24).replace(_IAC, _IAC * 2)
            self.write(_IAC + _WILL + _NAWS + _IAC + _SB + _NAWS + size + _IAC + _SE)
        self.write(_IAC + _DO + _GMCP)
        # Until the Server has greeted us, it does not know this session and ignores it.
        self._receive_until(_GREETING.search)
        self.greeting = self.read()

    def login(self, name: str, password: str) -> str:
        """Logs in, and returns all that the game says, including waiting notices."""
        arrival = self.send(connect_line(name, password))
        if b"Logged.In" not in self.raw:
            raise LoginError(f"{name} could not log in: {arrival}")
        return arrival

    def send(self, line: str) -> str:
        """The whole reply without colour, after anything that had arrived unasked.

        Several lines, separated by newlines, go all at once, as a paste does.
        """
        self.write(line.replace("\n", "\r\n").encode() + b"\r\n")
        return self.read()

    def read(self) -> str:
        """Whatever the game has said since the last reply, such as a notice. May be empty."""
        self.write(_QUESTION)
        answer = self._receive_until(_ANSWER.search)
        return self._take(answer.start(), answer.end())

    def wait_for(self, text: str) -> str:
        """Blocks until `text` has arrived, then returns all that the game has said."""
        self.expect(text)
        return self.read()

    def expect(self, text: str) -> None:
        """Blocks until `text` has arrived, sending nothing and leaving it to be read."""
        self._receive_until(lambda unread: text in _plain(unread))

    def write(self, data: bytes) -> None:
        """Sends bytes as they are, and waits for nothing."""
        self._socket.sendall(data)

    def close(self) -> None:
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()

    def _receive_until(self, find: Callable[[bytes], T | None]) -> T:
        # One deadline for the whole wait: the game's keep-alives would renew a socket's timeout.
        give_up = time.monotonic() + self._timeout
        while not (found := find(self._unread)):
            self._receive(give_up - time.monotonic())
        return found

    def _receive(self, seconds_left: float) -> None:
        self._socket.settimeout(max(seconds_left, 0.001))
        try:
            data = self._socket.recv(65_536)
        except TimeoutError:
            raise TimeoutError(f"The game went quiet after {_plain(self._unread)!r}") from None
        if not data:
            raise ConnectionError(f"The game hung up after {_plain(self._unread)!r}")
        self._unread += data

    def _take(self, end: int, resume: int) -> str:
        self.raw, self._unread = self._unread[:end], self._unread[resume:]
        return _plain(self.raw)


def _plain(data: bytes) -> str:
    text = _NEGOTIATION.sub(b"", data).decode(errors="replace")
    return _COLOUR.sub("", text).replace("\r", "").strip("\n")
