"""Mails one-time codes."""

from kithly import clock, mail, store
from kithly.accounts import codes
from kithly.accounts.items import Code
from kithly.accounts.messages import CodeIssued

# Anyone can have these sent to any address, so they hold nothing that a user wrote.
_CONFIRMING = (
    "Confirm your email address",
    "Enter this code to confirm your email address:\n\n{digits}\n\n"
    "It works once, for {minutes} minutes. If you did not ask for it, ignore this message.\n",
)
_RESETTING = (
    "Reset your password",
    "Enter this code to choose a new password:\n\n{digits}\n\n"
    "It works once, for {minutes} minutes. If you did not ask for it, ignore this message: your"
    " password has not changed.\n",
)


def mail_code(issued: CodeIssued) -> None:
    """A crash just after sending repeats the mail, with the same code."""
    code = store.get(Code.at(issued.owner, issued.purpose))
    if code is None or code.mailed or code.spent:
        return
    if not (profile := codes.account_of(code)):
        if code.email:  # It may have been issued just as the account was deleted.
            store.try_commit(store.delete(code.own_key, Code.seed == code.seed))
        return
    subject, template = _RESETTING if code.is_reset else _CONFIRMING
    text = template.format(digits=codes.digits(code), minutes=codes.LIFETIME // clock.MINUTE)
    mail.send(code.email or profile.email, subject, text)
    store.try_commit(store.update(code.own_key, Code.mailed.set(True), when=Code.seed == code.seed))
