"""The accounts that a smoke test makes for itself."""

import secrets
from dataclasses import dataclass
from typing import Any

from kithly_cli.smoke.client import Broken, Caller


@dataclass(frozen=True)
class Account:
    id: str
    username: str
    password: str | None
    api: Caller

    def delete(self) -> None:
        self.api.call("DELETE", "/v1/me", **({"password": self.password} if self.password else {}))


def create(visitor: Caller, service_key: str | None) -> Account:
    name = f"smoke_{secrets.token_hex(6)}"
    password = secrets.token_urlsafe()
    # SES's own test mailbox: a sign-up is mailed, and a bounce would count against the sender.
    email = f"success+{name}@simulator.amazonses.com"
    try:
        session = visitor.call("POST", "/v1/users", username=name, email=email, password=password)
    except Broken as refusal:
        if refusal.code != "sign_up_closed":
            raise
        if not service_key:
            raise Broken(
                "sign-up is closed, so set KITHLY_SERVICE_KEY to the service key"
            ) from None
        service = visitor.using(service_key)
        service.call("PUT", f"/v1/users/ext:{name}", username=name)
        return _account(visitor, service.call("POST", f"/v1/users/ext:{name}/tokens"), None)
    return _account(visitor, session, password)


def _account(visitor: Caller, session: Any, password: str | None) -> Account:
    user = session["user"]
    return Account(user["id"], user["username"], password, visitor.using(session["access_token"]))
