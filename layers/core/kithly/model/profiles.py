"""A user's profile."""

from pynamodb.attributes import UnicodeAttribute

from kithly.platform.store.attributes import Integer, content, count, flag, kept
from kithly.platform.store.edges import Counted


class Profile(Counted):
    PARTITION, KIND, FACT = "USER", "PROFILE", True

    username = kept(UnicodeAttribute())
    display_name = content(UnicodeAttribute(null=True))
    bio = content(UnicodeAttribute(default=""))
    avatar = content(UnicodeAttribute(null=True))
    """The `file` of one of their media."""
    custom = content(UnicodeAttribute(null=True))
    server_data = content(UnicodeAttribute(null=True))
    email = content(UnicodeAttribute(null=True))
    email_confirmed = content(flag())
    external_id = content(UnicodeAttribute(null=True))
    created_at = kept(Integer())
    private = kept(flag())
    admin = content(flag())
    suspended = kept(flag())
    deleted = kept(flag())

    followers = count()
    following = count()
    friends = count()
    posts = count()

    @property
    def id(self) -> str:
        return self.key_owner

    @property
    def active(self) -> bool:
        """False too for the blank profile that stands for a stream's missing image."""
        return bool(self.username) and not self.deleted and not self.suspended
