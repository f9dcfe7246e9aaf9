"""One-time codes, which prove that someone can read an address's mail.

A code is a keyed hash of its item's random seed, so it is in neither the table nor a queue.
"""

import hmac
import secrets

from kithly import clock, store
from kithly.accounts.items import Code, EmailClaim, Password, Profile
from kithly.http import problems, signing
from kithly.settings import settings
from kithly.store import Item, Key, Write

LIFETIME = clock.HOUR
_DIGITS = 8
_MAX_GUESSES = 5
_MAX_IN_A_ROW = 5
"""Then the last one has to expire. This bounds the guesses, and the mail that a stranger causes."""


def require_mail() -> None:
    if not settings().email_from:
        detail = "This deployment sends no mail, since KITHLY_EMAIL_FROM is not set."
        raise problems.forbidden("mail_not_configured", detail)


def new(key: Key[Code], email: str | None = None) -> Code:
    """Storing it is what gets it mailed."""
    return key.new(
        seed=secrets.token_hex(16),
        email=email,
        issued_at=clock.now(),
        expires_at=clock.ttl_after(LIFETIME),
    )


def issue(key: Key[Code], email: str | None = None) -> None:
    """Replaces any earlier code."""
    code, as_read = new(key, email), store.vacant()
    if earlier := store.get(key):
        code.predecessors, as_read = earlier.predecessors + 1, Code.seed == earlier.seed
        if code.predecessors >= _MAX_IN_A_ROW:
            wait = {"Retry-After": str(earlier.expires_at - clock.ttl_after(0))}
            detail = "Too many codes were asked for. Use the last one, or wait until it expires."
            raise problems.Problem(429, "too_many_codes", detail, headers=wait)
    store.commit(store.put(code, as_read | (Code.seed == code.seed)))


def digits(code: Code) -> str:
    return f"{int(signing.digest('code', code.seed), 16) % 10**_DIGITS:0{_DIGITS}}"


def check(key: Key[Code], guess: str) -> Code:
    """Counts the guess before comparing it, so that guesses made at once are all counted."""
    has_guesses = Code.guesses.does_not_exist() | (Code.guesses < _MAX_GUESSES)
    usable = (Code.expires_at > clock.ttl_after(0)) & store.unset(Code.spent) & has_guesses
    try:
        code = store.apply(store.update(key, Code.guesses.add(1), when=usable))
    except store.ConditionFailed:
        raise wrong() from None
    if not hmac.compare_digest("".join(guess.split()).encode(), digits(code).encode()):
        raise wrong()
    return code


def spend(code: Code) -> Write[Item]:
    unspent = (Code.seed == code.seed) & store.unset(Code.spent)
    return store.update(code.own_key, Code.spent.set(True), Code.email.remove(), when=unspent)


def account_of(code: Code) -> Profile | None:
    """Whom the code is for. A reset needs a confirmed address, and a password to replace."""
    if not code.is_reset:
        return _active_profile(code.key_owner)
    claim = store.get(EmailClaim.at(code.key_owner))
    profile = _active_profile(claim.user_id) if claim else None
    if profile and profile.email_confirmed and store.get(Password.key(profile.id)):
        return profile
    return None


def wrong() -> problems.Problem:
    return problems.invalid("code", "is wrong, or no longer works", "wrong_code")


def _active_profile(user_id: str) -> Profile | None:
    profile = store.get(Profile.key(user_id))
    return profile if profile and profile.active else None
