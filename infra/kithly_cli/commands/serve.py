import secrets
from typing import Annotated

import typer

from kithly_cli.app import DEFAULT_DATA, DataOption, Failure, app


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    empty: Annotated[bool, typer.Option("--empty", help="Seed no demo data.")] = False,
    data: DataOption = DEFAULT_DATA,
) -> None:
    """Run the whole backend on loopback."""
    from kithly.features.accounts import lookup
    from kithly.platform.logs import logger
    from kithly_cli.target import held, refuse_unfinished_restore
    from kithly_local import cloud, folder, server
    from kithly_local.demo import seeding

    try:
        listener = server.listen(port)
    except OSError as error:
        raise Failure(f"Cannot listen on port {port}: {error.strerror}") from None
    with listener, held(data) as runtime:
        refuse_unfinished_restore()
        running = folder.RunningServer(server.url_of(listener), secrets.token_hex(16))
        cloud.sign_urls_for(*running)
        logger.setLevel("WARNING")
        lines = [f"Kithly is serving {data} at {running.url}", f"API docs: {running.url}/docs"]
        if runtime.journal.is_new and not empty:
            with folder.seeding(data):
                seeding.seed(runtime)
        if reader_id := lookup.user_id(seeding.READER):
            lines += _ways_in(reader_id, running.url)
        logger.setLevel("INFO")
        folder.announce(data, running)
        typer.echo("\n".join(lines))
        server.run(runtime, listener, running.key)


def _ways_in(user_id: str, url: str) -> list[str]:
    from kithly.features.accounts import sessions
    from kithly.platform.http.problems import Problem

    try:
        session = sessions.start_for(user_id)
    except Problem:  # The account has been suspended or deleted.
        return []
    return [
        "",
        "Open the web client, signed in to the demo:",
        f"{url}/#access_token={session.access_token}&refresh_token={session.refresh_token}",
        "",
        "The demo's home feed:",
        f"curl -H 'Authorization: Bearer {sessions.access_token(user_id)}' {url}/v1/feeds/home",
    ]
