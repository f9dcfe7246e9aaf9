from typing import Annotated

import typer

from kithly_cli.app import DEFAULT_DATA, DataOption, StageOption, app, no_such_user


@app.command()
def token(
    users: Annotated[list[str], typer.Argument(help="Ids, @usernames or ext:<external id>s.")],
    data: DataOption = DEFAULT_DATA,
    stage: StageOption = None,
) -> None:
    """Print an access token for each user, one a line."""
    from kithly.features.accounts import lookup, sessions
    from kithly.model.profiles import Profile
    from kithly.platform import store
    from kithly_cli.target import connected

    with connected(data, stage):
        user_ids = lookup.user_ids(users)
        profiles = store.get_many(map(Profile.key, user_ids.values())).values()
        living = {profile.id for profile in profiles if not profile.deleted}
        if unknown := [user for user in users if user_ids.get(user) not in living]:
            raise no_such_user(unknown[0])
        typer.echo("\n".join(sessions.access_token(user_ids[user]) for user in users))
