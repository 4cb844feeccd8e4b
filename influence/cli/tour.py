"""`influence demo --tour`: a sample game's story, played over telnet from its script."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from influence.cli import handclock
from influence.cli.telnet import Telnet
from influence.text.documents import Document

# The tour keeps its own time, so that it can wait for a week and always reads the same.
START = datetime(2027, 3, 1, 18, 0, tzinfo=UTC)

_WIDTH = 78
# A line can use the latest of each that any reply has shown, as {window} or {question}.
_REMEMBERED = {
    "{window}": re.compile(r"[0-9/]{10} - [0-9/]{10}"),
    "{question}": re.compile(r"(?<=\+cycle/answer )\?[a-z0-9]{5}"),
}


class Act(Document):
    """Each line is one `login: command`."""

    caption: str
    lines: tuple[dict[str, str], ...]
    days_later: float = 0


class Tour(Document):
    """`seed` fixes the dice, so that the story holds. `suggestions` are for the free demo."""

    seed: str
    suggestions: tuple[dict[str, str], ...]
    acts: tuple[Act, ...]


def transcript(tour: Tour, folder: Path, port: int, password: str) -> Iterator[str]:
    with ExitStack() as connections:
        clients: dict[str, Telnet] = {}
        latest: dict[str, str] = {}
        now = START
        for act in tour.acts:
            now += timedelta(days=act.days_later)
            handclock.set_to(folder, now)
            yield f"\n{_wrapped(act.caption, '### ')}"
            for login, line in (pair for each in act.lines for pair in each.items()):
                if login not in clients:
                    clients[login] = connections.enter_context(Telnet(port, width=_WIDTH))
                    clients[login].login(login, password)
                if notices := _notices(clients[login].read()):
                    yield f"\n({login} has been told)\n{notices}"
                for mark, value in latest.items():
                    line = line.replace(mark, value)
                typed, reply = _play(clients[login], f"{login}> ", line.strip())
                for mark, pattern in _REMEMBERED.items():
                    if found := pattern.findall(reply):
                        latest[mark] = found[-1]
                yield f"\n{typed}\n{reply}"
    yield "\nThat was the tour. To play it yourself, run the demo without --tour."


def _play(client: Telnet, prompt: str, line: str) -> tuple[str, str]:
    """Returns the line as shown, and its reply. Lines that end in a lone dot are a paste."""
    if line.endswith("\n."):
        command, pasted = line.split("\n", 1)
        return f"{prompt}{command}\n{client.send(command)}\n{pasted}", client.send(pasted)
    line = line.replace("\n", "%r")
    return _wrapped(line, prompt), client.send(line)


def _notices(heard: str) -> str:
    return "\n".join(line for line in heard.splitlines() if "has entered the game" not in line)


def _wrapped(text: str, prompt: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=prompt, subsequent_indent="    ")
