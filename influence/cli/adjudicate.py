"""`influence adjudicate`: a world file resolved with no server or database."""

import json
import secrets
from pathlib import Path
from typing import Annotated

import typer


def adjudicate(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A world file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="Repeats a run's dice. [default: random]")
    ] = None,
) -> None:
    """Resolve a world file, and print the storyteller's account."""
    from influence.choice import read_document
    from influence.text.layout import as_text
    from influence.worldfile.faults import Faults

    chosen, document = read_document(file, pinned_dice=True)
    world = chosen.world(document, Faults(str(file)), strict=True)
    summary, account = chosen.format.adjudicate(
        world, secrets.token_hex(4) if seed is None else seed
    )
    typer.echo(json.dumps(summary, indent=2) if as_json else as_text(account))
