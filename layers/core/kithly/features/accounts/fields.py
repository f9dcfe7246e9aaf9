"""What users may put in an account's fields."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from kithly.features.accounts.lookup import NAME_RULE
from kithly.platform import email_addresses, text
from kithly.settings import EMAIL_PATTERN

MAX_DISPLAY_NAME_LENGTH = 50


def _new_email(given: str) -> str:
    try:
        return email_addresses.normalized(given)
    except ValueError:
        if "@" in given and not given.strip().partition("@")[0].isascii():
            raise ValueError("must have no accents or other scripts before the @") from None
        raise ValueError("must be an address such as ada@example.com") from None


def _known_email(given: str) -> str:
    """Format 1 took some addresses that are now refused, and their owners must still get in."""
    return given if re.fullmatch(EMAIL_PATTERN, given) else _new_email(given)


# Keyboards differ in how they compose accents.
_COMPOSED = AfterValidator(lambda password: unicodedata.normalize("NFC", password))
_EmailText = Annotated[str, Field(max_length=254, examples=["ada@example.com"])]

Username = Annotated[str, NAME_RULE, Field(examples=["ada"])]
NewEmail = Annotated[_EmailText, AfterValidator(_new_email)]
Email = Annotated[_EmailText, AfterValidator(_known_email)]
TypedPassword = Annotated[str, Field(max_length=256), _COMPOSED]
NewPassword = Annotated[
    str, Field(min_length=8, max_length=256, examples=["correct horse battery"]), _COMPOSED
]
TypedCode = Annotated[str, Field(max_length=64, examples=["40718265"])]
DisplayName = Annotated[
    str, text.line(MAX_DISPLAY_NAME_LENGTH), Field(description="Up to 50 characters.")
]
Bio = Annotated[str, text.paragraphs(160), Field(description="Up to 160 characters.")]
