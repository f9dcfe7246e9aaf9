"""The app that `cdk.json` runs. `-c stage=NAME` names the stage."""

from aws_cdk import App, Stack

from kithly_infra.cdk.construct import Kithly
from kithly_infra.outputs import stack_name


def main() -> None:
    app = App()
    stage = app.node.try_get_context("stage") or "dev"
    Kithly(Stack(app, stack_name(stage)), "Kithly")
    app.synth()


if __name__ == "__main__":
    main()
