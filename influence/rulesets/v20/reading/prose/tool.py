"""`influence-reader`: retrains and measures the model that reads actions' prose."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from influence.errors import Refusal
from influence.rulesets.v20.reading.prose import examples, measuring, weights
from influence.rulesets.v20.reading.prose.model import Model

app = typer.Typer(
    help="Retrain or measure the model that reads actions' prose.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Extra = Annotated[
    list[Path] | None, typer.Argument(metavar="[FILE]...", help="Your own examples, with masks.")
]
Misses = Annotated[bool, typer.Option("--misses", help="List each action that was misread.")]


@app.command()
def train(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")],
    files: Extra = None,
) -> None:
    """Train on the shipped examples and your own."""
    given = [each for path in (*examples.shipped(), *(files or ())) for each in examples.read(path)]
    try:
        _trained(given).save(out)
    except OSError as error:
        raise Refusal(f"{out} cannot be written: {error.strerror}.") from None
    typer.echo(f"Trained on {len(given):,} examples.")
    if out.resolve() != weights.SHIPPED.resolve():
        typer.echo(f"To use them, start the game with {weights.VARIABLE}={out.resolve()}")


@app.command()
def measure(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Labelled actions, with names.")],
    world: Annotated[Path, typer.Argument(metavar="WORLD", help="The world file of those names.")],
    misses: Misses = False,
) -> None:
    """Read labelled actions with the weights in force, and count how many are right."""
    cases = measuring.cases_in(file, measuring.world_in(world))
    _report(measuring.run(cases, weights.in_force()), misses)


@app.command("hold-out")
def hold_out(files: Extra = None, misses: Misses = False) -> None:
    """Measure each shipped writer, or each of your files, after training on the others."""
    # The other shipped files were written from the writers' misses, and would flatter them.
    writers = [path for path in examples.shipped() if path.match("writer-*")]
    paths = [*examples.shipped(), *files] if files else writers
    given = {path: examples.read(path) for path in paths}
    town, results = measuring.world_in(measuring.TOWN), []
    for held in files or writers:
        model = _trained([each for path in given if path != held for each in given[path]])
        results += measuring.run(measuring.unmasked(given[held], town), model)
    _report(results, misses)


def _trained(given: Sequence[examples.Example]) -> Model:
    try:
        from influence.rulesets.v20.reading.prose import training
    except ModuleNotFoundError:
        raise Refusal("Training needs scikit-learn. Run: pip install scikit-learn") from None
    return training.train(given)


def _report(results: Sequence[measuring.Result], misses: bool) -> None:
    for result in results:
        if misses and result.is_a_miss:
            typer.echo(str(result))
    for name, (count, total) in measuring.figures(results).items():
        typer.echo(f"{count / total:6.1%}  {name} ({count:,} of {total:,})")


def main() -> None:
    try:
        app(prog_name="influence-reader")
    except Refusal as refusal:
        typer.echo(refusal, err=True)
        sys.exit(2)
