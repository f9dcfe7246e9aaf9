"""Points the product's own code at a data folder, the server that holds it, or a deployed stage."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from botocore.exceptions import BotoCoreError, ClientError

from kithly import aws, secret_settings, store
from kithly.events import webhooks
from kithly.logs import logger
from kithly.settings import PREFIX, InvalidSetting, settings
from kithly_infra.cli.app import Failure
from kithly_infra.outputs import VARIABLE_OUTPUT, stack_name

if TYPE_CHECKING:
    from kithly_infra.local.runtime import Runtime


class Target(NamedTuple):
    catch_up: Callable[[], None] = lambda: None
    """Runs the workers, where no server or deployment is there to do it."""
    runtime: "Runtime | None" = None
    """Where this process holds the data folder, so that nothing else can write to it."""


@contextmanager
def connected(data: Path, stage: str | None, *, create: bool = False) -> Iterator[Target]:
    logger.setLevel("WARNING")
    if stage:
        _connect_to_stage(stage)
        try:
            yield Target()
        except (BotoCoreError, ClientError) as error:
            raise Failure(f"A call to AWS failed: {error}") from None
        except store.Busy:
            raise Failure("The table kept throttling or timing out. Run this again.") from None
        return
    from kithly_infra.local import cloud, folder, relay, runtime

    if not create and not data.is_dir():
        raise Failure(f"There is no data folder at {data}. `kithly serve` makes one.")
    with ExitStack() as stack:
        try:
            own = stack.enter_context(held(data))
            target = Target(own.pump.drain, own)
        except Failure as failure:
            server = isinstance(failure.__cause__, folder.InUse) and folder.running_server(data)
            if not server:
                raise
            runtime.name_resources()
            cloud.connect(relay.transport_to(server))
            cloud.sign_urls_for(*server)
            target = Target()
        yield target


@contextmanager
def held(data: Path) -> Iterator["Runtime"]:
    from kithly_infra.local import folder, journal

    _check_settings()
    with ExitStack() as stack:
        try:
            runtime = stack.enter_context(folder.opened(data))
        except (folder.InUse, journal.NewerFormat, OSError) as reason:
            raise Failure(reason) from reason
        yield runtime


def _check_settings() -> None:
    try:
        given = {each: each.checked(os.getenv(each.variable, "")) for each in secret_settings.ALL}
        if settings().webhook_url:
            if not (secret := given[secret_settings.WEBHOOK_SECRET]):
                raise Failure(
                    "KITHLY_WEBHOOK_URL needs KITHLY_WEBHOOK_SECRET, to sign deliveries with."
                )
            webhooks.signing_key(secret)
    except InvalidSetting as reason:
        raise Failure(reason) from None


def _connect_to_stage(stage: str) -> None:
    """Gives this process the environment of the stage's functions, in place of its own."""
    if region := os.environ.get("AWS_REGION"):  # CDK deploys by this one, which botocore ignores.
        aws.session().set_config_variable("region", region)
    name = stack_name(stage)
    try:
        (stack,) = aws.client("cloudformation").describe_stacks(StackName=name)["Stacks"]
    except (BotoCoreError, ClientError) as error:
        raise Failure(f"Cannot read the stack {name}: {error}") from None
    variables = {
        output["Description"].removeprefix(VARIABLE_OUTPUT): output["OutputValue"]
        for output in stack.get("Outputs", ())
        if output.get("Description", "").startswith(VARIABLE_OUTPUT)
    }
    if not variables:
        raise Failure(f"The stack {name} holds no deployed Kithly. It is {stack['StackStatus']}.")
    for variable in [each for each in os.environ if each.startswith(PREFIX)]:
        del os.environ[variable]
    os.environ.update(variables)
    settings.cache_clear()
