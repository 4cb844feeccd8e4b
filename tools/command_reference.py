"""Writes docs/commands.md from the commands' own help: `python -m tools.command_reference`."""

import os
from collections.abc import Iterator
from pathlib import Path

import django

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"

_OPENING = """\
# Commands

Every command of a V20 game. `+help <command>/<switch>` says more in the game, with examples. The
other rulesets' orders are on their own pages. This page is written by
`python -m tools.command_reference`.
"""


def page() -> str:
    return "\n".join([_OPENING, *_lines()])


def _lines() -> Iterator[str]:
    from influence import catalog

    for command in catalog.commands():
        also = f" Also {', '.join(map(_code, command.aliases))}." if command.aliases else ""
        yield from (f"## {command.name}", "", _prose(command.about) + also, "")
        yield from ("| Command | Who | What it does |", "|---|---|---|")
        for switch in sorted(command.switches, key=lambda each: each.role):
            usage = "<br>".join(map(_code, switch.help.usage))
            yield f"| {usage} | {switch.role.name.title()} | {_prose(switch.help.summary)} |"
        yield ""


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
