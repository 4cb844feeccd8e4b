"""The connection to the game: logging in, telling the relay's lines from the rest, staying up."""

import logging
import re
import secrets
import socket
import sys
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from twisted.conch.telnet import Telnet
from twisted.internet import protocol, reactor, task

from influence.bot import rendering, wire
from influence.bot.options import Options
from influence.errors import Refusal

log = logging.getLogger(__name__)
REACTOR: Any = reactor

T = TypeVar("T")
# Yields commands with the type of message that ends their answer, and is sent that answer.
Questions = Generator[tuple[Sequence[str], type], list[wire.Message], T]

_POLL_SECONDS = 0.25
_LONGEST_LINE = 200_000
_LONGEST_WAIT_SECONDS = 60
_CHECK_SECONDS = 10

# These choose the advice in an error, and nothing else.
_LOGIN_REFUSED = re.compile(r"different password|correct password|no player with that name", re.I)
_NO_RELAY = (
    "The relay did not answer. As #1, paste what `influence bot softcode` prints, giving it "
    "this bot's name. That also restarts a halted relay."
)


class Conversation(Protocol):
    @property
    def is_stalled(self) -> bool: ...

    def hear(self, message: wire.Message) -> None: ...

    def poll(self) -> None: ...


class Caller(Protocol):
    """The user of a link. The reason given to `ended` never quotes the game."""

    options: Options
    opening: str  # wire.HELLO or wire.CHECK

    def greeted(self, hello: wire.Hello, send: Callable[[str], None]) -> Conversation: ...

    def ended(self, why: str) -> None: ...


class Link(Telnet):
    """Declines every telnet option."""

    transport: Any
    factory: Any

    def __init__(self, caller: Caller, patience: float) -> None:
        super().__init__()
        self._caller, self._patience = caller, patience
        self._nonce = secrets.token_hex(16)
        self._unread = b""
        self._latin_1 = False
        self._conversation: Conversation | None = None
        self._why = ""
        self._poller = task.LoopingCall(self._guarded, self._poll)

    def connectionMade(self) -> None:
        self._began = REACTOR.seconds()
        self.transport.setTcpNoDelay(True)
        self._send(f"connect {self._caller.options.name} {self._caller.options.password}")
        self._ask(self._caller.opening)
        self._poller.start(_POLL_SECONDS, now=False)

    def connectionLost(self, reason: Any = None) -> None:
        if self._poller.running:
            self._poller.stop()
        self._caller.ended(self._why or f"The connection ended: {reason.getErrorMessage()}")

    def applicationDataReceived(self, data: bytes) -> None:
        if sys.platform == "linux":
            # The game holds its next line until we acknowledge this one, which can take 40 ms.
            self.transport.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        *lines, rest = (self._unread + data).split(b"\n")
        self._unread = rest[:_LONGEST_LINE]
        for line in lines:
            self._guarded(self._hear, line)

    def _ask(self, command: str) -> None:
        self._send(wire.addressed(command, self._nonce))

    def _send(self, command: str) -> None:
        encoded = rendering.as_latin_1(command) if self._latin_1 else command.encode()
        self.transport.write(encoded + b"\r\n")

    def _hear(self, encoded: bytes) -> None:
        line = encoded.decode("latin-1" if self._latin_1 else "utf-8", "replace")
        try:
            message = wire.read(line, self._nonce)
        except ValueError as garbled:
            log.warning("%s Check the game's GAME.* functions.", garbled)
            return
        if self._conversation:
            if message:
                self._conversation.hear(message)
        elif isinstance(message, wire.Hello):
            self._greet(message)
        elif _LOGIN_REFUSED.search(line):
            raise Refusal("The game refused the bot's name or password. Check them in bot.yaml.")

    def _greet(self, hello: wire.Hello) -> None:
        if hello.version != wire.VERSION:
            raise Refusal(
                "The game has the relay of another release, so it must be pasted again. As #1, "
                "paste what `influence bot softcode` prints. All data and queued commands are kept."
            )
        self._latin_1 = hello.server == "pennmush"
        self._conversation = self._caller.greeted(hello, self._ask)
        self.factory.resetDelay()

    def _poll(self) -> None:
        if self._conversation is None:
            if REACTOR.seconds() - self._began > self._patience:
                raise Refusal(_NO_RELAY)
        elif self._conversation.is_stalled:
            raise Refusal(_NO_RELAY)
        else:
            self._conversation.poll()

    def _guarded(self, step: Callable[..., None], *arguments: object) -> None:
        """Hangs up on any failure. What was not committed is still in the relay's queue."""
        if self._why:
            return
        try:
            step(*arguments)
        except Refusal as refusal:
            self._hang_up(str(refusal))
        except Exception:
            log.exception("The bot failed.")
            self._hang_up("Starting again after that failure.")

    def _hang_up(self, why: str) -> None:
        self._why = why
        self.transport.abortConnection()


class _Dialler(protocol.ReconnectingClientFactory):
    """Waits longer after each failure, so that a wrong password is not tried over and over."""

    maxDelay = _LONGEST_WAIT_SECONDS
    factor = 1.6
    noisy = False

    def __init__(self, caller: Caller, patience: float) -> None:
        self._caller, self._patience = caller, patience

    def buildProtocol(self, addr: Any) -> Link:
        link = Link(self._caller, self._patience)
        link.factory = self
        return link

    def clientConnectionFailed(self, connector: Any, reason: Any) -> None:
        options = self._caller.options
        self._caller.ended(
            f"Cannot reach {options.host} port {options.port}: {reason.getErrorMessage()} "
            "Check that the game is up, and bot.yaml."
        )
        super().clientConnectionFailed(connector, reason)


def stay_connected(caller: Caller) -> None:
    """Returns on Ctrl-C or SIGTERM."""
    _dial(caller, caller.options.patience_seconds)
    REACTOR.run()


def interview(options: Options, questions: Callable[[wire.Hello], Questions[T]]) -> T:
    """Logs in once, and returns what `questions` does. A bot that is running is not disturbed."""
    interviewer = _Interviewer(options, questions)
    _dial(interviewer, min(options.patience_seconds, _CHECK_SECONDS))
    REACTOR.run()
    if not interviewer.found:
        raise Refusal(interviewer.why)
    return interviewer.found[0]


class _Interviewer(Generic[T]):
    opening = wire.CHECK

    def __init__(self, options: Options, questions: Callable[[wire.Hello], Questions[T]]) -> None:
        self.options, self._start = options, questions
        self.found: list[T] = []
        self.why = ""
        self._heard: list[wire.Message] = []

    @property
    def is_stalled(self) -> bool:
        return bool(REACTOR.seconds() - self._asked_at > self.options.patience_seconds)

    def greeted(self, hello: wire.Hello, send: Callable[[str], None]) -> Conversation:
        self._send, self._questions = send, self._start(hello)
        self._ask(next(self._questions))
        return self

    def hear(self, message: wire.Message) -> None:
        self._heard.append(message)
        if isinstance(message, self._awaited):
            try:
                self._ask(self._questions.send(self._heard))
            except StopIteration as done:
                self.found.append(done.value)
                raise Refusal("Done.") from None

    def poll(self) -> None:
        pass

    def ended(self, why: str) -> None:
        self.why = why
        REACTOR.stop()

    def _ask(self, question: tuple[Sequence[str], type]) -> None:
        commands, self._awaited = question
        self._heard, self._asked_at = [], REACTOR.seconds()
        for command in commands:
            self._send(command)


def _dial(caller: Caller, patience: float) -> None:
    options, dialler = caller.options, _Dialler(caller, patience)
    if options.tls:
        REACTOR.connectSSL(options.host, options.port, dialler, _trust(options), patience)
    else:
        REACTOR.connectTCP(options.host, options.port, dialler, patience)


def _trust(options: Options) -> Any:
    """The game's certificate and name are always verified."""
    try:
        import service_identity  # noqa: F401  (without which Twisted checks names less well)
        from OpenSSL.crypto import Error
        from twisted.internet.ssl import Certificate, optionsForClientTLS
    except ImportError:
        raise Refusal(
            "tls: true needs libraries that are not installed. "
            "Add them with: pip install 'evennia-influence[tls]'"
        ) from None

    if not options.certificate:
        return optionsForClientTLS(options.host)
    try:
        trusted = Certificate.loadPEM(Path(options.certificate).read_bytes())
    except (OSError, Error):
        raise Refusal(
            f"{options.certificate} cannot be read as a certificate. Give the path of a PEM file."
        ) from None
    return optionsForClientTLS(options.host, trusted)
