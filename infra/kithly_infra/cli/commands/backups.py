from pathlib import Path
from typing import Annotated

import typer

from kithly_infra.cli.app import DEFAULT_DATA, DataOption, Failure, StageOption, app


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="A new file. It will hold password hashes.")],
    data: DataOption = DEFAULT_DATA,
    stage: StageOption = None,
) -> None:
    """Write all facts and media to a file."""
    from kithly_infra.cli.target import connected
    from kithly_infra.upkeep import backups

    if file.exists():
        raise Failure(f"{file} exists already. Name a new file.")
    with connected(data, stage):
        try:
            manifest = backups.save(file)
        except OSError as error:
            raise Failure(f"{file} was not written: {error.strerror or error}.") from None
    typer.echo(f"Wrote {manifest.facts:,} facts and {len(manifest.files):,} files to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="What `kithly backup` wrote.")],
    data: DataOption = DEFAULT_DATA,
    stage: StageOption = None,
) -> None:
    """Load a backup into an empty data folder or stage, and tell nobody of what it holds."""
    from kithly_infra.cli.target import connected
    from kithly_infra.upkeep import archive, backups, reports, runs

    try:
        with archive.opened(file) as saved:
            backups.check(saved)
            with connected(data, stage, create=True) as target:
                backups.load(saved)
                typer.echo(
                    f"Restored {saved.manifest.facts:,} facts and {len(saved.manifest.files):,}"
                    " files. If the rest is interrupted, `kithly rebuild` finishes it."
                )
                outcome = runs.rebuild(target, afresh=True)
    except archive.Unreadable as reason:
        raise Failure(f"{file}: {reason} Nothing was restored.") from None
    reports.conclude(outcome, "These could not be repaired.")
