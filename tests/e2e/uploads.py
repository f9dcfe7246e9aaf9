"""Uploads a picture as an app would."""

from io import BytesIO

from PIL import Image

from tests.e2e.client import browser, eventually

SIZE = (96, 64)


def upload_picture(user):
    Image.new("RGB", SIZE, "teal").save(picture := BytesIO(), "JPEG")
    return upload(user, picture.getvalue(), "image/jpeg")


def upload(user, content, content_type):
    """Returns the media once it is ready."""
    announced = user.post("/v1/media", content_type=content_type, size=len(content))
    form, path = announced["upload"], f"/v1/media/{announced['id']}"
    browser().post(form["url"], data=form["fields"], files={"file": content}).raise_for_status()
    eventually(lambda: user.get(path)["status"] != "pending", "the media worker")
    media = user.get(path)
    assert media["status"] == "ready", media["reason"]
    return media


def size_at(url):
    return Image.open(BytesIO(browser().get(url).raise_for_status().content)).size
