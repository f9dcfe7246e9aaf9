from typing import Annotated

import typer

from kithly_cli.app import DEFAULT_DATA, DataOption, SettleOption, StageOption, app

AfreshOption = Annotated[
    bool, typer.Option("--afresh", help="Start over, rather than take up an unfinished run.")
]


@app.command()
def verify(
    afresh: AfreshOption = False,
    settle: SettleOption = None,
    data: DataOption = DEFAULT_DATA,
    stage: StageOption = None,
) -> None:
    """Compare all derived data with the facts. Exits with 1 on a difference."""
    from kithly_cli.target import connected
    from kithly_cli.upkeep import reports, runs

    with connected(data, stage) as target:
        outcome = runs.verify(target.settling_for(settle), afresh=afresh)
    reports.conclude(outcome, "`kithly rebuild` repairs derived items.")


@app.command()
def rebuild(
    afresh: AfreshOption = False,
    settle: SettleOption = None,
    data: DataOption = DEFAULT_DATA,
    stage: StageOption = None,
) -> None:
    """Make all derived data agree with the facts. Safe beside live traffic."""
    from kithly_cli.target import connected
    from kithly_cli.upkeep import reports, runs

    with connected(data, stage, mid_restore=True) as target:
        outcome = runs.rebuild(target.settling_for(settle), afresh=afresh)
    typer.echo(f"Repaired {reports.by_kind(outcome.repaired) or 'nothing'}.")
    reports.conclude(outcome, "These could not be repaired.")
