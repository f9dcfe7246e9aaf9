import typer

from kithly_cli.app import DEFAULT_DATA, DataOption, Failure, StageOption, app


@app.command()
def redrive(data: DataOption = DEFAULT_DATA, stage: StageOption = None) -> None:
    """Retry dead letters, and the changes that the router gave up on."""
    from kithly_cli.target import connected
    from kithly_cli.upkeep import redriving, reports

    with connected(data, stage) as target:
        retried, kept = redriving.dead_letters(), list[str]()
        if stage:
            retried["stream"], kept = redriving.deployed_stream_failures()
        else:
            retried["stream"] = redriving.local_stream_failures()
        typer.echo(f"Retried {reports.by_kind(+retried) or 'nothing'}.")
        target.catch_up()
        if target.runtime:
            kept = sorted({letter.queue for letter in target.runtime.backlog.dead_letters()})
    if kept:
        raise Failure(f"Some failed again, and are kept in {', '.join(kept)}.")
