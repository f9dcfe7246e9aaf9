"""Email addresses. The validator is imported on first use, since few requests hold one."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from email_validator import ValidatedEmail


def normalized(text: str) -> str:
    """Raises ValueError unless mail can be sent to it. SES takes only ASCII before the `@`."""
    return _validated(text).normalized


def ascii_form(address: str) -> str:
    """With its domain in Punycode. Text that is no address is returned as it is."""
    if address.isascii():
        return address
    try:
        return str(_validated(address).ascii_email)
    except ValueError:
        return address


def _validated(text: str) -> "ValidatedEmail":
    import email_validator

    # A company's own users may well be at `.local`, and a developer's at `.test`.
    email_validator.SPECIAL_USE_DOMAIN_NAMES.clear()
    return email_validator.validate_email(
        text.strip(), allow_smtputf8=False, check_deliverability=False
    )
