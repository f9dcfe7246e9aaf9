"""Reading from Secrets Manager. A secret's id is simply its name."""

from collections.abc import Mapping

from kithly_infra.local.calls import Call, Json, Need


class Secrets:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._values = values

    def needs(self, call: Call) -> list[Need]:
        return [Need(f"secretsmanager:{call.operation}", call.parameters["SecretId"])]

    def answer(self, call: Call) -> Json:
        return {"SecretString": self._values[call.parameters["SecretId"]]}
