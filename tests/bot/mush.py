"""A real TinyMUX on loopback, its players, and the real `influence bot` beside it."""

import os
import re
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from influence.bot import softcode
from influence.cli import handclock
from influence.cli.ports import free_ports
from tests.e2e.harness import command_line, eventually, run_influence
from tests.game import START

INSTALLER = Path("/usr/games/tinymux-install")
PASSWORD = "Player-Pass-1"
BOT_PASSWORD = "Bot-Secret-77"
PATIENCE_SECONDS = 60

_NEGOTIATION = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].|[\xf0-\xf9])", re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_MARKS = count()


@contextmanager
def closed_port():
    """Bound, so that no one else can take it, but not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


class Client:
    def __init__(self, port, name, password, encoding="utf-8"):
        self._socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._encoding, self._unread = encoding, b""
        self.raw = self.transcript = b""
        self.types(f"connect {name} {password}")

    def types(self, *lines):
        self._socket.sendall("".join(f"{line}\r\n" for line in lines).encode(self._encoding))

    def until(self, expected):
        """All that has come, once it holds `expected`, however that was wrapped."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while expected not in " ".join(self._text().split()) or not self._unread.endswith(b"\n"):
            self._socket.settimeout(max(give_up - time.monotonic(), 0.001))
            try:
                data = self._socket.recv(65_536)
            except TimeoutError:
                raise AssertionError(f"Waited for {expected!r}, and got:\n{self._text()}") from None
            assert data, f"The game hung up after:\n{self._text()}"
            self._unread += data
            self.transcript += data
        text, self.raw, self._unread = self._text(), self._unread, b""
        return text

    def asks(self, line, expected):
        self.types(line)
        return self.until(expected)

    def does(self, *lines):
        """The game's own replies, once its queue has reached the end of these lines."""
        mark = f"mark-{next(_MARKS)}"
        self.types(*lines, f"@wait 0=think {mark}.")
        return self.until(f"{mark}.").replace(f"{mark}.", "").strip()

    def reads(self, *lines):
        """As `does`, but for replies that take several turns of the game's queue."""
        return " ".join((self.does(*lines) + "".join(self.does() for _ in range(3))).split())

    def thinks(self, code):
        return re.search(r"<<(.*)>>", self.does(f"think <<[{code}]>>"), re.DOTALL)[1]

    def close(self):
        self._socket.close()

    def _text(self):
        text = _NEGOTIATION.sub(b"", self._unread).decode(self._encoding, "replace")
        return _COLOUR.sub("", text).replace("\r", "")


class TinyMUX:
    """With the stock settings, but for its address and any `quota` of commands a second."""

    kind, owner, encoding = "tinymux", ("wizard", "potrzebie"), "utf-8"
    wide_characters, royalty = "@set *{}=UNICODE", "@set *{}=ROYALTY"
    read_mail, nospoof = "@mail {}", "@set *InfluenceBot=NOSPOOF"

    def __init__(self, folder, quota=None):
        self.port, self.process, self._clients = free_ports().telnet, None, []
        self.quota = quota
        self.set_up(folder)

    def set_up(self, folder):
        subprocess.run([INSTALLER], cwd=folder, check=True, capture_output=True)
        self.folder = folder / "tinymux" / "game"
        with (self.folder / "netmux.conf").open("r+") as file:
            settings = re.sub(r"(?m)^port .*", f"port {self.port}", file.read())
            file.seek(0)
            file.write(f"{settings}\nip_address 127.0.0.1\nhostnames no\n")
            if self.quota:
                file.write(f"command_quota_max {self.quota}\n")
                file.write(f"command_quota_increment {self.quota}\n")
                file.write(f"pcreate_per_hour {self.quota}\n")

    def command(self):
        """Starts from the last dump, as Startmux does."""
        with suppress(FileNotFoundError):
            (self.folder / "data/netmux.db.new").replace(self.folder / "data/netmux.db")
        return ["bin/netmux", "-c", "netmux.conf", "-p", "netmux.pid", "-e", "."]

    def start(self):
        self.process = subprocess.Popen(
            self.command(),
            cwd=self.folder,
            env=os.environ | {"LD_LIBRARY_PATH": "bin"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        eventually(self._listens, "the game to listen")
        self.wizard = self.login(*self.owner)
        return self

    def dump(self):
        written = self.folder / "data/netmux.db.new"
        written.unlink(missing_ok=True)
        self.wizard.does("@dump")
        eventually(written.exists, "the dump")

    def kill(self):
        """With its helper processes, which share the group that it leads."""
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        while self._clients:
            self._clients.pop().close()

    def login(self, name, password=PASSWORD):
        self._clients.append(Client(self.port, name, password, self.encoding))
        self._clients[-1].arrival = self._clients[-1].does()
        return self._clients[-1]

    def join(self, name):
        self.wizard.does(f"@pcreate {name}={PASSWORD}", self.wide_characters.format(name))
        return self.login(name)

    def destroy(self, dbref):
        self.wizard.does(f"@boot {dbref}", f"@destroy/override {dbref}", "@dbck")

    def install(self, *also, **choices):
        self.wizard.does(f"@pcreate {softcode.DEFAULT_BOT}={BOT_PASSWORD}")
        return self.pastes(softcode.install(self.kind, also=also, **choices))

    def pastes(self, lines):
        self.wizard.types(*lines)
        said = self.wizard.until("Influence: the relay is") + self.wizard.does()
        self.relay = self.wizard.thinks("v(INFLUENCE_RELAY)")
        return said

    def loses(self, bot):
        bot.stop()
        eventually(lambda: self.wizard.thinks("hasflag(*InfluenceBot,CONNECTED)") == "0")

    def awaits_the_next_second(self):
        now = self.wizard.thinks("secs()")
        eventually(lambda: self.wizard.thinks("secs()") != now, "the next second")

    def queue_is_empty(self):
        return self.stored("ACK") == self.stored("SEQ")

    def stored(self, attribute):
        return self.wizard.thinks(f"get(get({self.relay}/VA)/{attribute})")

    def _listens(self):
        assert self.process.poll() is None, "the game did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class LiveBot:
    """`options` is more YAML. Its clock stands still until it is set, unless `now` is None."""

    def __init__(self, folder, port, options="heartbeat_seconds: 2\n", now=START):
        self.folder, self.process = folder, None
        self._output = folder.with_name(f"{folder.name}.out")
        self._output.touch()
        folder.mkdir(exist_ok=True)
        (folder / "bot.yaml").write_text(f"host: 127.0.0.1\nport: {port}\n{options}")
        self.environment = os.environ | {"INFLUENCE_BOT_PASSWORD": BOT_PASSWORD}
        if now:
            (folder / "settings.py").write_text(handclock.SETTING)
            self.set_time(now)

    def start(self, expected="Linked to"):
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                command_line("bot", "--dir", self.folder),
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        return self.until(expected)

    def until(self, expected, times=1):
        def said():
            assert self.process.poll() is None, self.output
            return self.output.count(expected) >= times

        eventually(said, f"the bot to say {expected}")
        return self

    def stop(self, how=signal.SIGKILL):
        if self.process:
            self.process.send_signal(how)
            return self.process.wait(PATIENCE_SECONDS)
        return None

    def run(self, *arguments):
        return run_influence(*arguments, "--dir", self.folder, env=self.environment)

    def load(self, world):
        path = self.folder.with_name(f"{self.folder.name}-world.yaml")
        path.write_text(world)
        imported = self.run("import", path)
        assert imported.returncode == 0, imported.stderr

    def set_time(self, moment):
        handclock.set_to(self.folder, moment)

    @property
    def output(self):
        return self._output.read_text()
