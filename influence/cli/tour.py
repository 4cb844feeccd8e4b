"""`influence demo --tour`: one whole cycle of the sample city, played over telnet."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack

import typer

from influence.cli.telnet import Telnet

# The story needs Tino to be stopped and Lupe to succeed. A test holds this seed to that.
SEED = "houston-1"

SUGGESTIONS = (
    ("Odessa", "+influence"),
    ("Odessa", "+influence/add Juno=scout The Tunnels: Who is Quill selling to?"),
    ("Staff", "+cycle/resolve now"),
    ("Staff", "+cycle/publish"),
    ("Odessa", "+influence/report"),
)

_WIDTH = 78
_WINDOW = re.compile(r"[0-9/]{10} - [0-9/]{10}")
_FORM = """\
Player Name: Marisol
Influence Submission Window: {window}
Power Brokering Used: N
Resources Used: N
Action 1:
Resource Name: Lupe
Type of Resource: Contact
Area of Influence: Transportation
Area of Expertise: Shipping Records
Action: Gather Information. Who chartered the Santa Inez?
Expected Dice: 9
Action 2:
Resource Name: Tino
Type of Resource: Ally
Area of Influence: Underworld
Area of Expertise: N/A
Action: Uncover Assets on Beaumont. Who does he own at City Hall?
Expected Dice: 7"""

# Each act is a caption, and (login, line) pairs.
_STORY = (
    (
        "Marisol writes up a new contact, and a storyteller approves it.",
        (
            "Marisol",
            "+note/add Contacts/Lupe=Level: 3%rRole: Customs clerk%rArea of Influence: "
            "Transportation%rArea of Expertise: Shipping Records",
        ),
        ("Storyteller", "+note/approve Marisol/Lupe"),
        ("Storyteller", "+assets Marisol"),
    ),
    (
        "Marisol sends the submission form, as she would on any MUSH.",
        ("Marisol", "+cycle"),
        ("Marisol", "+request Marisol Influence Submission=" + _FORM.replace("\n", "%r")),
    ),
    (
        "Beaumont builds his orders one at a time. He never works out a pool.",
        ("Beaumont", "+influence/add Pruitt=counterintel +4"),
        ("Beaumont", "+influence/add Pruitt=counterintel +2"),
        (
            "Beaumont",
            "+influence/add Voss=act at Ship Channel +1 using Inspections: Have the union hall "
            "condemned.",
        ),
        ("Beaumont", "+influence/submit"),
    ),
    (
        "Staff roll the whole window. Only storytellers see the draft.",
        ("Staff", "+cycle/resolve now"),
        ("Storyteller", "+cycle/view Marisol/2"),
        ("Storyteller", "+cycle/rule Marisol/1=difficulty 7"),
        (
            "Storyteller",
            "+cycle/answer Marisol/1=The charter is in the name of Gulf Heritage Partners, which "
            "has one desk, no telephone, and an address in River Oaks.",
        ),
        (
            "Storyteller",
            "+cycle/answer Beaumont/2=The notice is on the door by Friday. They have thirty days.",
        ),
        ("Staff", "+cycle/publish"),
    ),
    (
        "Each player reads a report of their own. Marisol is not told who stopped her.",
        ("Marisol", "+influence/report"),
        ("Beaumont", "+influence/report"),
        ("Ezekiel", "+influence/report"),
    ),
)


def play(port: int, password: str) -> None:
    for text in transcript(port, password):
        typer.echo(text)


def transcript(port: int, password: str) -> Iterator[str]:
    with ExitStack() as connections:
        clients: dict[str, Telnet] = {}
        window = ""
        for caption, *lines in _STORY:
            yield f"\n{_wrapped(caption, '### ')}"
            for login, line in lines:
                if login not in clients:
                    clients[login] = connections.enter_context(Telnet(port, width=_WIDTH))
                    clients[login].login(login, password)
                if notices := clients[login].read():
                    yield f"\n({login} has been told)\n{notices}"
                typed = line.replace("{window}", window)
                reply = clients[login].send(typed)
                window = dates[0] if (dates := _WINDOW.search(reply)) else window
                yield f"\n{_wrapped(typed, f'{login}> ')}\n{reply}"
    yield "\nThat was one cycle. To play it yourself, run the demo without --tour."


def _wrapped(text: str, prompt: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=prompt, subsequent_indent="    ")
