"""What users may put in a community's fields."""

from typing import Annotated

from pydantic import AfterValidator, Field

from kithly.features.accounts.lookup import NAME_RULE
from kithly.model import communities
from kithly.platform import text

Name = Annotated[str, NAME_RULE, Field(examples=["gardening"])]
Description = Annotated[str, text.paragraphs(500), Field(description="Up to 500 characters.")]
Rules = Annotated[
    str,
    AfterValidator(lambda rules: text.clean(rules, 5000, 16 * 1024)),
    Field(description="Up to 5,000 characters and 16 KB."),
]
DisplayName = Annotated[
    str, text.line(100), Field(description="Up to 100 characters in any script.")
]
Listed = Annotated[
    bool, Field(description="False keeps it out of the directory, search and suggestions.")
]
Posting = Annotated[communities.Posting, Field(description="Who may post in it.")]
AvatarId = Annotated[str | None, Field(description="A ready image of your own, or null.")]
