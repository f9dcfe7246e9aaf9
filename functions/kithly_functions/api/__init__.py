"""The endpoints. Any may be an OIDC user's first, so all are given the way to create one."""

import gc

# Importing makes no garbage, yet by default a tenth of a cold start goes to looking for some.
gc.set_threshold(100_000)

from kithly.http import callers  # noqa: E402


@callers.finds_oidc_users
def _user_id(subject: str, preferred_username: str | None, signed_in_at: int) -> str:
    from kithly.accounts import external  # Here, so that only OIDC requests pay for it.

    return external.user_id(subject, preferred_username, signed_in_at)
