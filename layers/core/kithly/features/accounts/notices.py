"""Telling an account's address that its password or its address has changed.

Only a confirmed address is told. Any other may be a stranger's, who could then undo the change and
take the account.
"""

import hmac

from kithly.features.accounts.items import EmailClaim, Notice
from kithly.model import Profile
from kithly.platform import clock, ids, store
from kithly.platform.http import signing
from kithly.platform.store import Item, Write
from kithly.settings import settings

LIFETIME = 7 * clock.DAY
UNDO_CODE_LENGTH = 2 * ids.ID_LENGTH


def of_new_password(profile: Profile) -> list[Write[Item]]:
    return _notice(profile, Notice.PASSWORD)


def of_new_email(profile: Profile, email: str) -> list[Write[Item]]:
    is_same = EmailClaim.key(email) == EmailClaim.key(profile.email or email)
    return [] if is_same else _notice(profile, Notice.EMAIL)


def undo_code(notice: Notice) -> str:
    """It names the user, since the old address no longer leads to them."""
    proof = signing.digest("undo", f"{notice.user_id} {notice.key_name}")
    return (notice.user_id + proof)[:UNDO_CODE_LENGTH]


def user_id_in(code: str) -> str | None:
    return code[: ids.ID_LENGTH] if code.isascii() and ids.is_id(code[: ids.ID_LENGTH]) else None


def undone_by(profile: Profile, email: str, code: str) -> list[Notice]:
    """The change of address that the code is for, and each since. Empty if the code is wrong."""
    changes = list(store.query_all(Notice, profile.id, prefix=Notice.EMAIL))
    for position, change in enumerate(changes):
        is_to_them = EmailClaim.key(change.email) == EmailClaim.key(email)
        if hmac.compare_digest(code, undo_code(change)) and is_to_them:
            return changes[position:]
    return []


def _notice(profile: Profile, subject: str) -> list[Write[Item]]:
    if not (profile.email_confirmed and settings().email_from):
        return []
    key = Notice.at(profile.id, subject + ids.new_timed_id())
    return [store.put(key.new(email=profile.email, expires_at=clock.ttl_after(LIFETIME)))]
