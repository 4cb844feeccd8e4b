"""A web request as the Portal receives it: limited in size, and marked with who sent it."""

# mypy: allow-untyped-calls

from typing import Any

from django.conf import settings
from evennia.utils.utils import match_ip
from twisted.internet import reactor
from twisted.web.server import Request

from influence.core import limits

_FORWARDED = b"x-forwarded-for"
# Closing a socket with data unread resets it, and the browser would then show no answer.
_LINGER_SECONDS = 5

_reactor: Any = reactor


def most_bytes() -> int:
    return getattr(settings, "INFLUENCE_WEB_REQUEST_BYTES", limits.WEB_REQUEST_BYTES)


class BoundedRequest(Request):
    channel: Any
    _received = 0
    _is_refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        if not self._is_refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._is_refused:
            self.channel.transport.loseConnection()
        else:
            super().requestReceived(command, path, version)

    def _check(self, length: int) -> None:
        if length > most_bytes() and not self._is_refused:
            self._is_refused = True
            body = f"Nothing was done: a request may hold at most {most_bytes():,} bytes.\n"
            head = (
                "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
                f"Content-Type: text/plain\r\nContent-Length: {len(body)}\r\n\r\n"
            )
            self.channel.transport.write((head + body).encode())
            _reactor.callLater(_LINGER_SECONDS, self.channel.transport.abortConnection)


class ProxiedRequest(BoundedRequest):
    def process(self) -> None:
        visitor = self._visitor()
        for name, _ in list(self.requestHeaders.getAllRawHeaders()):
            # WSGI reads an underscore in a header's name as a hyphen.
            if name.lower().replace(b"_", b"-") == _FORWARDED:
                self.requestHeaders.removeHeader(name)
        self.requestHeaders.setRawHeaders(_FORWARDED, [visitor])
        super().process()

    def _visitor(self) -> str:
        """The nearest address that is not one of the game's own proxies, in UPSTREAM_IPS."""
        said = b",".join(self.requestHeaders.getRawHeaders(_FORWARDED, [])).decode("latin-1")
        chain = [*filter(None, map(str.strip, said.split(","))), self.getClientAddress().host]
        for address in reversed(chain):
            if not any(match_ip(address, proxy) for proxy in settings.UPSTREAM_IPS):
                return str(address)
        return str(chain[-1])
