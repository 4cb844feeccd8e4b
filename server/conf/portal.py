"""The Portal's protocols, as this game needs them."""

from collections import deque
from typing import Any

from django.conf import settings
from evennia.server.portal import amp
from evennia.server.portal.amp_server import AMPServerProtocol
from evennia.server.portal.naws import NAWS
from evennia.server.portal.telnet import TelnetProtocol
from twisted.internet import reactor

_MOST_HELD_LINES = 20_000
_QUIET_SECONDS = 15
_WAITING = "The game is taking a while to restart. What you type will be run once it is back."
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}

_reactor: Any = reactor


class SupervisedLink(AMPServerProtocol):
    """The link to a Server that our launcher starts, and starts again after a reload."""

    # Shared, since each Server gets a link of its own. Evennia would drop these lines.
    held_input: deque[tuple[Any, dict[str, Any]]] = deque()
    server_is_listening = False
    told_to_wait: set[int] = set()

    def connectionMade(self) -> None:
        super().connectionMade()
        # Otherwise each command sent straight after another waits 40 ms for an acknowledgement.
        self.transport.setTcpNoDelay(True)

    def connectionLost(self, reason: object) -> None:
        self.server_is_listening = False
        super().connectionLost(reason)

    def start_server(self, server_twistd_cmd: list[str]) -> None:
        """Does nothing. The launcher starts the Server, since the Portal's would outlive it."""

    def stop_server(self, mode: str = "shutdown") -> None:
        self.server_is_listening = False
        super().stop_server(mode)

    def send_MsgPortal2Server(self, session: Any, **kwargs: Any) -> Any:
        if self.server_is_listening:
            return super().send_MsgPortal2Server(session, **kwargs)
        if len(self.held_input) < _MOST_HELD_LINES:
            self.held_input.append((session, kwargs))
            if "text" in kwargs and session.sessid not in self.told_to_wait:
                self.told_to_wait.add(session.sessid)
                _reactor.callLater(_QUIET_SECONDS, self._explain_the_wait, session)
        else:
            session.data_out(text=(("The game is restarting, and that line was lost.",), {}))
        return None

    def send_AdminPortal2Server(self, session: Any, operation: str = "", **kwargs: Any) -> Any:
        sent = super().send_AdminPortal2Server(session, operation, **kwargs)
        if operation == amp.PSYNC:
            self.server_is_listening = True
            self.told_to_wait.clear()
            while self.held_input:
                sender, message = self.held_input.popleft()
                self.send_MsgPortal2Server(sender, **message)
        return sent

    def _explain_the_wait(self, session: Any) -> None:
        if session.sessid in self.told_to_wait:
            session.data_out(text=((_WAITING,), {}))


class ForgivingTelnet(TelnetProtocol):
    def connectionMade(self) -> None:
        super().connectionMade()
        self.transport.setTcpNoDelay(True)
        if not settings.MXP_ENABLED:
            # Evennia would wait two seconds for an answer about MXP without having asked.
            self.handshake_done()

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        # Evennia gathers a line or a negotiation without limit. A line that is cut here is still
        # too long at four bytes a character, and so is refused.
        most = 4 * settings.MAX_CHAR_LIMIT + 4
        if settings.MAX_CHAR_LIMIT:
            self.line_buffer: bytes = self.line_buffer[:most]
            if len(getattr(self, "commands", ())) > most:
                self.transport.abortConnection()

    def negotiate(self, data: list[bytes]) -> None:
        super().negotiate(data)
        if data[0] == NAWS:
            # Evennia tells the Server of a new width only at the next change after it.
            self.sessionhandler.sync(self)

    def data_in(self, **kwargs: Any) -> None:
        if isinstance(line := kwargs.get("text"), bytes):
            kwargs["text"] = decode_line(line, self.protocol_flags["ENCODING"])
        super().data_in(**kwargs)


def decode_line(line: bytes, encoding: str) -> str:
    """Evennia drops a line with a stray byte. Most are an old client's Windows-1252 quotes."""
    try:
        text = line.decode(encoding, "surrogateescape")
    except (LookupError, UnicodeDecodeError):
        text = line.decode("utf-8", "surrogateescape")
    return text.translate(_STRAY_BYTES)
