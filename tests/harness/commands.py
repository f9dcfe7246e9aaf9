"""The `kithly` command in this process, acting on the world in place of a data folder."""

from contextlib import nullcontext

from typer.testing import CliRunner

from kithly_cli import target
from kithly_cli.app import Failure
from kithly_cli.main import app


def commands_on(world, monkeypatch):
    """Gives a function that returns a command's exit code, and what it printed or refused with."""

    def connected(*_, **__):
        return nullcontext(target.Target(world.runtime.pump.drain, world.runtime))

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)))
        world.wait(5)
        if isinstance(result.exception, Failure):
            return 1, str(result.exception)
        if not isinstance(result.exception, SystemExit | None):
            raise result.exception
        return result.exit_code, result.stdout

    monkeypatch.setattr(target, "connected", connected)
    return run
