import typer

from kithly_cli.app import app


@app.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from kithly_functions.system.api.get_openapi import specification

    typer.echo(specification())
