"""A systemd unit that keeps `serve` or the bot running."""

import getpass
import shlex
import sys

# With KillMode=mixed only the launcher is signalled, and it stops its children in order.
_UNIT = """\
[Unit]
Description={description}
Wants=network-online.target
After=network-online.target

[Service]
User={user}
ExecStart={command}
KillMode=mixed
Restart=on-failure
RestartSec=10

[Install]
WantedBy=multi-user.target
"""


def command_line(*arguments: object) -> str:
    """Runs `influence` from this environment, whatever the PATH is."""
    return shlex.join([sys.executable, "-m", "influence.cli", *map(str, arguments)])


def unit(description: str, command: str) -> str:
    escaped = command.replace("%", "%%").replace("$", "$$")
    return _UNIT.format(description=description, user=getpass.getuser(), command=escaped)


def how_to_install(name: str) -> str:
    return (
        f"save this as /etc/systemd/system/{name}.service\nand run: systemctl enable --now {name}"
    )
