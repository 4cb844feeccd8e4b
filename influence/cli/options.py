"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from influence.cli.folder import DataFolder, default_path

HOST_SETTINGS = "server.conf.settings"

Folder = Annotated[
    Path | None,
    typer.Option(
        "--dir",
        metavar="DIR",
        help="The data folder. [default: in ~/.local/share/evennia-influence]",
    ),
]
Game = Annotated[
    Path | None,
    typer.Option(
        "--dir",
        metavar="DIR",
        help="An Evennia game's folder, or a data folder. [default: this one, or serve's]",
    ),
]
Settings = Annotated[str, typer.Option(metavar="MODULE", help="An Evennia game's settings.")]


def data_folder(path: Path | None, default_name: str = "game") -> DataFolder:
    return DataFolder((path or default_path(default_name)).expanduser().resolve())
