"""Confirming an account's address, and changing it. An address changes only once confirmed."""

from kithly import store
from kithly.accounts import codes, passwords, profiles
from kithly.accounts.items import Code, Profile
from kithly.http.request import Request


def begin_change(request: Request, email: str, password: str) -> Profile:
    """Does not look at whether the address is taken: only its owner, with the code, may learn."""
    codes.require_mail()
    passwords.confirm(request, password)
    codes.issue(Code.for_confirming(request.user_id), email)
    return profiles.current(request.user_id)


def confirm(user_id: str, guess: str) -> Profile:
    code = codes.check(Code.for_confirming(user_id), guess)
    changes = {"email": code.email, "email_confirmed": True}
    try:
        return profiles.change(user_id, changes, alongside=[codes.spend(code)])
    except store.ConditionFailed:  # It was spent or replaced meanwhile.
        raise codes.wrong() from None
