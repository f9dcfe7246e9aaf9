"""The main flows, in order. Nothing posted is public, so no real user sees it."""

from base64 import b64decode
from collections.abc import Callable, Iterator
from functools import partial

from kithly_cli.smoke import accounts
from kithly_cli.smoke.client import Broken, Caller, Skipped, send

Step = tuple[str, Callable[[], object]]

_GREY_SQUARE = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAAAAADhZOFXAAAAEUlEQVR4nGNsYIAAJihNJgMAJggAkO35"
    "E7oAAAAASUVORK5CYII="
)


class Walk:
    def __init__(self, visitor: Caller, service_key: str | None) -> None:
        self._visitor, self._service_key = visitor, service_key
        self._accounts: list[accounts.Account] = []
        self._post_id = self._community_path = ""

    def steps(self) -> list[Step]:
        """Each builds on those before it."""
        return [
            ("health", self._health),
            ("accounts", self._sign_up),
            ("follow", self._follow),
            ("mail", self._mail),
            ("post and home feed", self._post),
            ("like and notification", self._like),
            ("comment", self._comment),
            ("distance", self._distance),
            ("image", self._image),
            ("community", self._community),
            ("delete the post", self._delete_post),
        ]

    def clean_up(self) -> Iterator[Step]:
        """Deleting an account erases all else that it made."""
        if path := self._community_path:
            yield (
                f"delete the community of @{self._author.username}",
                partial(self._author.api.call, "DELETE", path),
            )
        for account in self._accounts:
            yield f"delete @{account.username}", account.delete

    def _health(self) -> None:
        _require(self._visitor.call("GET", "/v1/health") == {"status": "ok"}, "this is no Kithly")

    def _sign_up(self) -> None:
        for _ in range(2):
            self._accounts.append(accounts.create(self._visitor, self._service_key))
        self._author, self._reader = self._accounts
        if password := self._reader.password:
            login = self._reader.username
            session = self._visitor.call("POST", "/v1/sessions", login=login, password=password)
            token = session["refresh_token"]
            self._visitor.call("POST", "/v1/sessions/refresh", refresh_token=token)

    def _follow(self) -> None:
        self._reader.api.call("PUT", f"/v1/users/{self._author.id}/follow")
        self._author.api.wait_for("the follower", "/v1/me", lambda me: me["counts"]["followers"])

    def _post(self) -> None:
        self._reader.api.call("GET", "/v1/feeds/home")  # Only recent readers are pushed to.
        post = self._author.api.call("POST", "/v1/posts", text="Smoke", visibility="followers")
        self._post_id = post["id"]
        self._reader.api.wait_for(
            "the post",
            "/v1/feeds/home",
            lambda feed: any(item["id"] == post["id"] for item in feed["items"]),
        )
        _require(_is_hidden(self._visitor, post["id"]), "a post for followers is open to all")

    def _like(self) -> None:
        path = f"/v1/posts/{self._post_id}"
        self._reader.api.call("PUT", f"{path}/like")
        self._author.api.wait_for("the like", path, lambda post: post["counts"]["likes"])
        self._author.api.wait_for(
            "the notification",
            "/v1/notifications",
            lambda page: any(item["kind"] == "like" for item in page["items"]),
        )

    def _comment(self) -> None:
        self._reader.api.call("POST", "/v1/posts", text="Smoke", parent_id=self._post_id)
        thread = f"/v1/posts/{self._post_id}/comments"
        self._author.api.wait_for("the comment", thread, lambda page: page["items"])

    def _distance(self) -> None:
        path = f"/v1/users/{self._author.id}/distance"
        self._reader.api.wait_for("the connection", path, lambda found: found["distance"] == 1)

    def _image(self) -> None:
        api = self._author.api
        media = api.call("POST", "/v1/media", content_type="image/png", size=len(_GREY_SQUARE))
        form = media["upload"]["fields"] | {"file": ("smoke.png", _GREY_SQUARE)}
        uploaded = send("POST", media["upload"]["url"], fields=form)
        _require(uploaded.status < 300, f"the upload gave {uploaded.status}")
        path = f"/v1/media/{media['id']}"
        media = api.wait_for("the image", path, lambda now: now["status"] != "pending" and now)
        _require(media["status"] == "ready", f"the image was rejected: {media['reason']}")
        served = send("GET", media["url"])
        _require(served.status == 200, f"the image's link gave {served.status}")
        api.call("DELETE", path)

    def _community(self) -> None:
        api, name = self._author.api, self._author.username
        api.call("POST", "/v1/communities", name=name, private=True)
        self._community_path = path = f"/v1/communities/{name}"
        api.call("POST", "/v1/posts", community=name, title="Smoke", text="Smoke")
        api.wait_for("the community's post", f"{path}/posts", lambda page: page["items"])

    def _mail(self) -> None:
        if not self._author.password:
            raise Skipped("Sign-up is closed, so no code is mailed to try it with.")
        try:
            self._author.api.wait_for(
                "SES's acceptance of a mail from KITHLY_EMAIL_FROM",
                "/v1/me/email",
                lambda email: email["confirmation"] == "sent",
            )
        except Broken as refusal:
            if refusal.code == "mail_not_configured":
                raise Skipped("This deployment sends no mail.") from None
            raise

    def _delete_post(self) -> None:
        self._author.api.call("DELETE", f"/v1/posts/{self._post_id}")
        _require(_is_hidden(self._author.api, self._post_id), "the post is still there")


def _is_hidden(caller: Caller, post_id: str) -> bool:
    try:
        return bool(caller.call("GET", f"/v1/posts/{post_id}")["deleted"])
    except Broken as refusal:
        if refusal.code not in ("not_found", "not_signed_in"):
            raise
        return True


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)
