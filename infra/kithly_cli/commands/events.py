import tempfile
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from kithly_cli.app import DEFAULT_DATA, DataOption, Failure, StageOption, Steps, app
from kithly_cli.tables import Format, show

_FILES_AT_ONCE = 32


@app.command()
def events(
    sql: Annotated[str, typer.Argument(help="A query of the table `events`, in DuckDB's SQL.")],
    since: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Read no earlier day.")
    ] = None,
    until: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Read no later day.")
    ] = None,
    format: Annotated[
        Format | None, typer.Option(help="By default a table on a terminal, and otherwise CSV.")
    ] = None,
    data: DataOption = DEFAULT_DATA,
    stage: StageOption = None,
) -> None:
    """Query the event log."""
    import duckdb

    from kithly.platform.parallel import chunks
    from kithly_cli import event_queries
    from kithly_cli.target import connected

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        try:
            duckdb.extract_statements(sql)  # A slip shows before anything is downloaded.
            with connected(data, stage) as target:
                target.catch_up()
                files = event_queries.files(since and since.date(), until and until.date())
                with Steps("Files", len(files)) as steps:
                    for some in chunks(files, _FILES_AT_ONCE):
                        event_queries.copy(some, folder)
                        steps.advance(len(some))
            result = event_queries.database(folder).execute(sql)
            columns = [column[0] for column in result.description or ()]
            show(columns, iter(result.fetchone, None), format)
        except duckdb.Error as error:
            raise Failure(error) from None
