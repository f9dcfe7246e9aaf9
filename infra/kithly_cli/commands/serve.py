import secrets
import socket
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from kithly_cli.app import DEFAULT_DATA, DataOption, Failure, app


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    empty: Annotated[bool, typer.Option("--empty", help="Seed no demo data.")] = False,
    data: DataOption = DEFAULT_DATA,
    test: Annotated[
        bool, typer.Option("--test", help="Keep nothing, lift the rate limits, and add /_test.")
    ] = False,
) -> None:
    """Run the whole backend on loopback."""
    from kithly_local import server

    if test and data != DEFAULT_DATA:
        raise Failure("--test keeps nothing, so it takes no --data.")
    try:
        listener = server.listen(port)
    except OSError as error:
        raise Failure(f"Cannot listen on port {port}: {error.strerror}") from None
    with listener:
        if test:
            _serve_for_tests(listener)
        else:
            _serve_folder(listener, data, empty)


def _serve_for_tests(listener: socket.socket) -> None:
    from kithly.platform.logs import logger
    from kithly.settings import InvalidSetting
    from kithly_local import server
    from kithly_local.testkit.serving import ResettableBackend

    url = server.url_of(listener)
    logger.setLevel("WARNING")
    try:
        with ResettableBackend(url) as backend, suppress(KeyboardInterrupt):
            typer.echo(
                f"Kithly is serving tests at {url}\nAPI docs: {url}/docs\n"
                f"Service key: {backend.new_service_key or 'as in KITHLY_SERVICE_KEY'}"
            )
            server.web_server(backend).run([listener])
    except InvalidSetting as cause:
        raise Failure(str(cause)) from None


def _serve_folder(listener: socket.socket, data: Path, empty: bool) -> None:
    from kithly.features.accounts import lookup
    from kithly.platform.logs import logger
    from kithly_cli.target import held, refuse_unfinished_restore
    from kithly_local import cloud, folder, server
    from kithly_local.demo import seeding

    with held(data) as runtime:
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
