"""Reading from Secrets Manager. A secret's id is simply its name."""

import os
from collections.abc import Mapping

from kithly.platform import secret_settings
from kithly_local.calls import Call, Json, Need

_VARIABLES = {setting.grant.resource: setting.variable for setting in secret_settings.ALL}


class Secrets:
    """Holds the generated secrets. Secret settings come from the environment."""

    def __init__(self, generated: Mapping[str, str]) -> None:
        self._generated = generated

    def needs(self, call: Call) -> list[Need]:
        return [Need(f"secretsmanager:{call.operation}", call.parameters["SecretId"])]

    def answer(self, call: Call) -> Json:
        name = call.parameters["SecretId"]
        if name in _VARIABLES:
            return {"SecretString": os.environ.get(_VARIABLES[name], "")}
        return {"SecretString": self._generated[name]}
