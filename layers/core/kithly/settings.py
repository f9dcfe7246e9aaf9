"""Settings, read once from KITHLY_* environment variables."""

import os
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, PositiveInt

PREFIX = "KITHLY_"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    reads_per_minute: PositiveInt = 50
    writes_per_minute: PositiveInt = 60
    sign_ins_per_minute: PositiveInt = 10
    post_max_chars: PositiveInt = 140
    celebrity_followers: PositiveInt = 10_000
    feed_lease_seconds: PositiveInt = 3 * 24 * 3600
    sign_up: Literal["open", "closed"] = "open"
    public_reads: bool | None = None

    @property
    def allows_public_reads(self) -> bool:
        return self.sign_up == "open" if self.public_reads is None else self.public_reads

    def as_environment(self) -> dict[str, str]:
        given: dict[str, Any] = self.model_dump(exclude_unset=True, exclude_none=True)
        return {PREFIX + name.upper(): str(value) for name, value in given.items()}


@cache
def settings() -> Settings:
    given = {name: os.environ.get(PREFIX + name.upper()) for name in Settings.model_fields}
    return Settings.model_validate({name: value for name, value in given.items() if value})


def resource_variable(name: str) -> str:
    return PREFIX + name.upper().replace("-", "_")


def resource(name: str) -> str:
    """The name or address of a deployed resource, such as "table" or "queue-bulk"."""
    return os.environ[resource_variable(name)]
