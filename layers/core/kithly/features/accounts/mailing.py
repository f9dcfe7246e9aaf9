"""Mails one-time codes, and notices of changes to an account."""

from kithly.features.accounts import codes, notices
from kithly.features.accounts.items import Code, Notice
from kithly.features.accounts.messages import CodeIssued, NoticeIssued
from kithly.platform import clock, mail, store

# Anyone can have these sent to any address, so they hold nothing that a user wrote.
_CONFIRMING = (
    "Confirm your email address",
    "Enter this code to confirm your email address:\n\n{digits}\n\n"
    "It works once, for {minutes} minutes. If you did not ask for it, ignore this message.\n",
)
_RESETTING = (
    "Reset your password",
    "Enter this code to choose a new password:\n\n{digits}\n\n"
    "If that is refused, enter this one:\n\n{long_form}\n\n"
    "It works once, for {minutes} minutes. If you did not ask for it, ignore this message: your"
    " password has not changed.\n",
)
_NEW_PASSWORD = (
    "Your password was changed",
    "The password of your account was changed. If that was not you, reset it now.\n",
)
_NEW_EMAIL = (
    "Your email address was changed",
    "Your account no longer uses this address. If that was not you, go to where you reset your"
    " password, and enter this address with this code:\n\n{undo_code}\n\n"
    "That brings this address back, and signs everyone else out. It works once, for {days} days.\n",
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
    text = template.format(
        digits=codes.digits(code),
        long_form=codes.long_form(code),
        minutes=codes.LIFETIME // clock.MINUTE,
    )
    mail.send(code.email or profile.email, subject, text)
    store.try_commit(store.update(code.own_key, Code.mailed.set(True), when=Code.seed == code.seed))


def mail_notice(issued: NoticeIssued) -> None:
    notice = store.get(Notice.at(issued.user_id, issued.name))
    if notice is None or notice.mailed:
        return
    subject, template = _NEW_EMAIL if issued.name.startswith(Notice.EMAIL) else _NEW_PASSWORD
    text = template.format(undo_code=notices.undo_code(notice), days=notices.LIFETIME // clock.DAY)
    mail.send(notice.email, subject, text)
    store.try_commit(store.update(notice.own_key, Notice.mailed.set(True), when=store.present()))
