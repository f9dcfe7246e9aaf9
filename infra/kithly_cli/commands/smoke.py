import os
import re
import time
from collections.abc import Callable
from typing import Annotated

import typer

from kithly_cli.app import Failure, app

_ADDRESS = r"https://[^\s?#]+|http://(127\.0\.0\.1|localhost)(:\d+)?(/[^\s?#]*)?"


@app.command()
def smoke(
    url: Annotated[str, typer.Argument(help="The API's address, as `make deploy` prints it.")],
    wait: Annotated[float, typer.Option(min=0, help="Seconds to wait for each worker.")] = 60,
) -> None:
    """Walk the main flows against a deployment, and clean up.

    Where sign-up is closed, set KITHLY_SERVICE_KEY.
    """
    from kithly.platform.secret_settings import SERVICE_KEY
    from kithly_cli.smoke.client import Caller
    from kithly_cli.smoke.walk import Walk

    if not re.fullmatch(_ADDRESS, url):
        raise Failure(f"{url} should be an https:// address, or an http:// one on loopback.")
    walk = Walk(Caller(url.rstrip("/"), wait), os.environ.get(SERVICE_KEY.variable, "").strip())
    try:
        works = all(_passes(*step) for step in walk.steps())
    finally:
        deleted = [_passes(*step) for step in walk.clean_up()]
    if not works:
        raise Failure("The smoke test failed.")
    if not all(deleted):
        raise Failure("The flows work, but the accounts named above are left behind.")


def _passes(name: str, step: Callable[[], object]) -> bool:
    from kithly_cli.smoke.client import Broken, Skipped

    began = time.monotonic()
    try:
        step()
    except Skipped as reason:
        typer.echo(f"skipped {name}: {reason}")
        return True
    except Broken as fault:
        typer.echo(f"FAILED  {name}: {fault}")
        return False
    typer.echo(f"ok      {name} ({time.monotonic() - began:.1f} s)")
    return True
