"""The endpoints. Any may be an OIDC user's first, so all are given the way to create one."""

from kithly.http import callers


@callers.finds_oidc_users
def _user_id(subject: str, preferred_username: str | None) -> str:
    from kithly.accounts import external  # Here, so that only OIDC requests pay for it.

    return external.user_id(subject, preferred_username)
