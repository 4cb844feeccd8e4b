"""`influence export`."""

from pathlib import Path

import typer
import yaml
from django.conf import settings

from influence.cli.importing import read
from influence.cli.reporting import listing
from influence.errors import Refusal
from influence.storage.files import private_file
from influence.text.yamlfiles import read_yaml
from influence.worldfile.services import export_roster, export_world

_NO_HISTORY = (
    "It holds no accounts, requests, past reports, waiting notices or log. `influence backup` "
    "keeps everything."
)


class _Dumper(yaml.CSafeDumper):
    """Writes text as people would: several lines as a block, and short lists on one line."""

    def ignore_aliases(self, data: object) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.ScalarNode:
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


def _list(dumper: _Dumper, items: list[object]) -> yaml.SequenceNode:
    inline = all(isinstance(item, str) for item in items)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, inline)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(list, _list)


def run(path: Path, *, force: bool) -> None:
    if path.suffix.lower() not in (".yaml", ".yml", ".csv"):
        raise Refusal(f"End {path.name} with .yaml for a world file, or .csv for a roster.")
    if path.exists() and not force:
        raise Refusal(f"{path} already exists. Choose another name, or add --force.")
    content, left_out = (export_roster(), []) if path.suffix.lower() == ".csv" else world_file()
    with private_file(path) as draft:
        draft.write_bytes(content)
    typer.echo(f"Wrote {path}\nIt holds every player's secrets, so only you can read it.")
    if left_out:
        typer.echo(listing("Left out:", left_out))
    typer.echo(_NO_HISTORY)
    _require_readable(path)


def _require_readable(path: Path) -> None:
    """Reads the file back, so that no one finds out on the day that they need it."""
    try:
        chosen, document, faults = read(path, "utf-8")
        chosen.world(document, faults, strict=False)
    except Refusal as refusal:
        raise Refusal(
            f"`influence import` would refuse that file. {refusal.message}",
            refusal.faults,
            "Mend it, or use `influence backup`, which has no such limits.",
        ) from None


def world_file() -> tuple[bytes, list[str]]:
    """Its bytes, and what had to be left out."""
    document, left_out = export_world()
    rules_file = getattr(settings, "INFLUENCE_RULES_FILE", None)
    if rules := rules_file and read_yaml(Path(rules_file)):
        document = {"rules": rules, **document}
    text = yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
    return text.encode(), left_out
