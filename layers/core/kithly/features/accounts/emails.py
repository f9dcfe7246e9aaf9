"""Confirming an account's address, and changing it. An address changes only once confirmed."""

from kithly.features.accounts import codes, notices, passwords, profiles
from kithly.features.accounts.items import Code
from kithly.model import Profile
from kithly.platform import store
from kithly.platform.http import Request
from kithly.platform.store import races


def begin_change(request: Request, email: str, password: str) -> Profile:
    """Does not look at whether the address is taken: only its owner, with the code, may learn."""
    codes.require_mail()
    passwords.confirm(request, password)
    codes.issue(Code.for_confirming(request.user_id), email)
    return profiles.current(request.user_id)


def confirm(user_id: str, guess: str) -> Profile:
    code = codes.try_guess(Code.for_confirming(user_id), codes.as_typed(guess), Code.guesses)
    if code is None:
        raise codes.wrong()
    return _adopt(user_id, code)


@races.retried
def _adopt(user_id: str, code: Code) -> Profile:
    latest = store.get(code.own_key)
    if latest is None or latest.spent or latest.seed != code.seed:
        raise codes.wrong()
    profile = profiles.current(user_id)
    alongside = [codes.spend(code), *notices.of_new_email(profile, code.email)]
    return profiles.change_from(profile, {"email": code.email, "email_confirmed": True}, alongside)
