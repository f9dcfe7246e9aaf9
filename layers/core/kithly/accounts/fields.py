"""What users may put in an account's fields."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from kithly import text
from kithly.accounts.lookup import USERNAME_PATTERN
from kithly.settings import EMAIL_PATTERN

Username = Annotated[str, Field(pattern=f"^{USERNAME_PATTERN}$", examples=["ada"])]
Email = Annotated[
    str, Field(max_length=254, pattern=f"^{EMAIL_PATTERN}$", examples=["ada@example.com"])
]
# Keyboards differ in how they compose accents.
TypedPassword = Annotated[
    str,
    Field(max_length=256),
    AfterValidator(lambda password: unicodedata.normalize("NFC", password)),
]
NewPassword = Annotated[TypedPassword, Field(min_length=8, examples=["correct horse battery"])]
TypedCode = Annotated[str, Field(max_length=32, examples=["40718265"])]
DisplayName = Annotated[str, text.line(50), Field(description="Up to 50 characters.")]
Bio = Annotated[str, text.paragraphs(160), Field(description="Up to 160 characters.")]
