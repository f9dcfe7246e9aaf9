"""How commands find a deployed stage's settings and resources: in its stack's outputs."""

VARIABLE_OUTPUT = "Kithly variable: "
"""Starts the description of an output that holds one of the functions' environment variables."""


def stack_name(stage: str) -> str:
    """`stack:NAME` stands for a team's own stack."""
    return stage.removeprefix("stack:") if stage.startswith("stack:") else f"Kithly-{stage}"
