from io import BytesIO
from zipfile import ZipFile

from tests.e2e.client import browser, eventually
from tests.e2e.uploads import upload_picture


def test_an_export_holds_posts_and_media(ada):
    ada.publish("Keep this", media_ids=[upload_picture(ada)["id"]])

    export = f"/v1/exports/{ada.post(f'{ada.path}/exports')['id']}"
    eventually(lambda: ada.get(export)["status"] == "ready", "the export")

    (part,) = ada.get(export)["parts"]
    with ZipFile(BytesIO(browser().get(part["url"]).raise_for_status().content)) as files:
        assert b"Keep this" in files.read("posts-1.jsonl")
        assert any(name.startswith("media/") for name in files.namelist())


def test_deleted_accounts_are_erased(service, ada, ben, cleo):
    def followers():
        return cleo.get("/v1/me")["counts"]["followers"]

    ada.publish(media_ids=[upload_picture(ada)["id"]])
    for user in (ada, ben):
        user.put(f"{cleo.path}/follow")
    eventually(lambda: followers() == 2, "two followers")

    ada.delete("/v1/me")
    service.delete(ben.path)

    eventually(lambda: followers() == 0, "the follows to be erased")
    assert cleo.status(ada.path) == cleo.status(ben.path) == 404
