from typing import Annotated

import typer

from kithly_cli.app import DEFAULT_DATA, DataOption, StageOption, app, no_such_user


@app.command()
def promote(
    user: Annotated[str, typer.Argument(help="An id, @username or ext:<external id>.")],
    data: DataOption = DEFAULT_DATA,
    stage: StageOption = None,
) -> None:
    """Make a user an admin."""
    from kithly.features.accounts import account_status, lookup
    from kithly.platform.http.problems import Problem
    from kithly_cli.target import connected

    with connected(data, stage):
        try:
            profile = account_status.change(lookup.required_id(user), admin=True)
        except Problem:
            raise no_such_user(user) from None
    typer.echo(f"@{profile.username} is an admin{', but suspended' if profile.suspended else ''}.")
