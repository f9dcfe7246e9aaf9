"""How commands find a deployed stage's resources: by the descriptions of its stack's outputs."""

RESOURCE_OUTPUT = "Kithly resource: "


def stack_name(stage: str) -> str:
    return f"Kithly-{stage}"
