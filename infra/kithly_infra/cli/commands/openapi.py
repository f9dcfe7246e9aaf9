import typer

from kithly_infra.cli.app import app


@app.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from kithly_functions.api.system.get_openapi import specification

    typer.echo(specification())
