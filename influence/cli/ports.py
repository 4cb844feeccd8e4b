"""The ports of one game, all counted from its telnet port."""

import errno
import random
import socket
from dataclasses import dataclass

from influence.errors import Refusal

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 4000
SPAN = 10
# Below the range from which systems pick the near end of outgoing connections.
_SPARE_PORTS = range(20_000, 32_000, SPAN)


@dataclass(frozen=True)
class Ports:
    telnet: int
    host: str = LOOPBACK
    with_tls: bool = False

    @property
    def web(self) -> int:
        return self.telnet + 1

    @property
    def websocket(self) -> int:
        return self.telnet + 2

    @property
    def tls(self) -> int:
        return self.telnet + 3

    @property
    def inner_web(self) -> int:
        return self.telnet + 5

    @property
    def amp(self) -> int:
        return self.telnet + 6

    @property
    def local_address(self) -> str:
        """Where to reach the game from this machine."""
        return {"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host)

    @property
    def in_a_url(self) -> str:
        return f"[{self.local_address}]" if ":" in self.host else self.local_address

    def check_free(self) -> None:
        public = [
            (self.host, port) for port in (self.telnet, self.web, *[self.tls] * self.with_tls)
        ]
        inner = [(LOOPBACK, port) for port in (self.inner_web, self.amp)]
        for host, port in public + inner:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            try:
                with socket.socket(family) as probe:
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                    probe.bind((host, port))
            except OSError as error:
                raise Refusal(self._explain(error, host, port)) from None

    def _explain(self, error: OSError, host: str, port: int) -> str:
        if error.errno == errno.EADDRINUSE:
            return (
                f"Port {port} is in use, and a game needs {self.telnet} to "
                f"{self.telnet + SPAN - 1}. Stop what is using it, or choose others with --port."
            )
        return f"Cannot listen on {host} port {port}: {error.strerror}. Check --host and --port."


def free_ports() -> Ports:
    for telnet in random.SystemRandom().sample(_SPARE_PORTS, 100):
        try:
            Ports(telnet).check_free()
        except Refusal:
            continue
        return Ports(telnet)
    raise Refusal("Found no free ports on this machine. Stop some servers and try again.")
