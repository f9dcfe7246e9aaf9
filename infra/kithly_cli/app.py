"""The command line's root, and what its commands share."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

app = typer.Typer(
    help="Kithly: a social backend for your own AWS account.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

DEFAULT_DATA = Path(".kithly")
DataOption = Annotated[Path, typer.Option("--data", help="The local data folder.", file_okay=False)]
StageOption = Annotated[
    str | None, typer.Option("--stage", help="Act on this deployed stage instead.")
]
SQS_SETTLE_SECONDS = 60
"""AWS says that a queue's counts may be wrong until a minute after its last message was sent."""
SettleOption = Annotated[
    float | None,
    typer.Option(
        "--settle",
        min=0,
        help="Seconds for which the queues must look empty before they are believed."
        f" {SQS_SETTLE_SECONDS} on a stage.",
    ),
]


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"kithly {version('kithly')}")
        raise typer.Exit


@app.callback()
def root(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


class Failure(Exception):
    """Ends a command with its message, and no traceback."""


def no_such_user(given: str) -> Failure:
    return Failure(f"No such user: {given}. Give an id, @username or ext:<external id>.")


class Steps:
    """Shows progress on standard error: a bar on a terminal, a line per tenth anywhere else."""

    def __init__(self, what: str, total: int) -> None:
        columns = TextColumn(what), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        console = Console(stderr=True)
        self._bar = Progress(*columns, console=console, disable=not console.is_terminal)
        self._task = self._bar.add_task(what, total=total)
        self._what, self._total, self._done = what, total, 0

    def __enter__(self) -> "Steps":
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def advance(self, count: int) -> None:
        before, self._done = self._done, self._done + count
        self._bar.advance(self._task, count)
        if (
            self._bar.disable
            and count
            and 10 * before // self._total < 10 * self._done // self._total
        ):
            typer.echo(f"{self._what}: {self._done:,} of {self._total:,}", err=True)
