"""Writes docs/commands.md from the commands' own help: `python -m tools.command_reference`."""

import os
from collections.abc import Iterator
from pathlib import Path

import django

from influence.core.dispatch import Switch
from influence.text.help import Help

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

_OPENING = """\
# Commands

Look up any command of a V20 game here. In the game, `+help <command>/<switch>` says more, with
examples. The other rulesets' orders are on their own pages. `python -m tools.command_reference`
writes this page.
"""


def page() -> str:
    return "\n".join([_OPENING, *_lines()])


def _lines() -> Iterator[str]:
    from influence import catalog

    listed: set[Help] = set()  # the three commands for requests share their switches
    for command in catalog.commands():
        also = f" Also {', '.join(map(_code, command.aliases))}." if command.aliases else ""
        yield from (f"## {command.name}", "", _prose(command.about) + also, "")
        switches = [switch for switch in command.switches if switch.help not in listed]
        listed.update(switch.help for switch in switches)
        if switches:
            yield from ("| Command | Who | What it does |", "|---|---|---|")
            yield from map(_row, sorted(switches, key=lambda each: each.role))
            yield ""


def _row(switch: Switch) -> str:
    usage = "<br>".join(map(_code, switch.help.usage))
    synonyms = ", ".join(_code(f"/{name}") for name in switch.names[1:] if name)
    does = _prose(switch.help.summary) + f" Also {synonyms}." * bool(synonyms)
    return f"| {usage} | {switch.role.name.title()} | {does} |"


def _code(text: str) -> str:
    return "`" + text.replace("|", r"\|") + "`"


def _prose(text: str) -> str:
    return text.replace("<", r"\<").replace("|", r"\|")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    import evennia

    evennia._init()
    PAGE.write_text(page())
