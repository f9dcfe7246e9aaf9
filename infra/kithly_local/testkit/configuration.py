"""Changing the settings of a backend in this process."""

import os
from collections.abc import Callable, Mapping

from pydantic import ValidationError

from kithly.platform import secret_settings
from kithly.platform.aws import secrets
from kithly.settings import PREFIX, InvalidSetting, Settings, settings

UNLIMITED = {
    f"{calls}_per_minute": 10**9 for calls in ("reads", "writes", "sign_ins", "service_calls")
}
_SECRETS = {each.name.replace("-", "_"): each for each in secret_settings.ALL}


def configure(
    values: Mapping[str, object], setenv: Callable[[str, str], None] = os.environ.__setitem__
) -> None:
    """None restores a default."""
    for name, value in values.items():
        setenv(PREFIX + name.upper(), _as_text(value))
    settings.cache_clear()
    if values.keys() & _SECRETS.keys():
        secrets.forget_all()


def from_environment() -> dict[str, object]:
    return {name: os.environ.get(PREFIX + name.upper()) for name in _names()}


def check(values: Mapping[str, object]) -> None:
    """Raises InvalidSetting unless these could be all of a backend's settings."""
    given = {name: _as_text(value) for name, value in values.items()}
    for name, text in given.items():
        if name not in _names():
            raise InvalidSetting(f"{name}: there is no such setting")
        if not text.replace("\n", "").isprintable():
            raise InvalidSetting(f"{name}: should be printable text")
        if name in _SECRETS:
            _SECRETS[name].checked(text)
    try:
        Settings.model_validate(
            {name: given[name] for name in Settings.model_fields if given.get(name)}
        )
    except ValidationError as failure:
        error = failure.errors()[0]
        raise InvalidSetting(": ".join([*map(str, error["loc"][:1]), error["msg"]])) from None


def _names() -> list[str]:
    return [*Settings.model_fields, *_SECRETS]


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return "" if value is None else str(value)
