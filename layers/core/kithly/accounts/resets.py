"""Password resets.

A reset's code is kept under the address, whether or not that has an account. So asking for one and
guessing at it do the same work for every address, and only the mail worker looks for the account.
"""

from kithly import store
from kithly.accounts import codes, passwords, sessions
from kithly.accounts.items import Code
from kithly.accounts.views import SessionView
from kithly.http.request import Request


def ask(request: Request, email: str) -> None:
    codes.require_mail()
    # Not the account's own count, which would link the address to a username.
    passwords.count_attempt(request, f"reset {email.lower()}")
    codes.issue(Code.for_resetting(email))


def complete(email: str, guess: str, new_password: str) -> SessionView:
    code = codes.check(Code.for_resetting(email), guess)
    if (profile := codes.account_of(code)) is None:
        raise codes.wrong()
    standing = sessions.standing_of(profile.id)
    if code.issued_at < standing.epoch_began_at:  # As when the password has changed since.
        raise codes.wrong()
    epoch, end_others = sessions.end_all(standing)
    claims, session = sessions.begin(profile.id, epoch)
    replacement = store.put(passwords.hashed(profile.id, new_password), store.present())
    if not store.try_commit(codes.spend(code), replacement, *end_others, session):
        raise codes.wrong()
    return sessions.view(profile, claims)
