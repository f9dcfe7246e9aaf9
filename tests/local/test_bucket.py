import httpx
import pytest
from botocore.exceptions import ClientError

from kithly.platform import bucket, clock
from kithly.platform.runtime.access import read_files, write_files
from kithly.platform.runtime.function import Function
from kithly_cli.target import connected
from kithly_local.runtime import Runtime
from tests.harness.processes import serving

ODD_KEY = "notes/a b+c%20&<é>/../x"


def keys(prefix, **options):
    return [file.key for file in bucket.files(prefix, **options)]


def test_files_outlive_the_process_and_deleted_ones_leave_the_disk(world, tmp_path):
    world.runtime = Runtime(tmp_path)
    for key in (ODD_KEY, ODD_KEY, "notes/gone", "other/c"):
        bucket.put(key, key.encode(), "text/plain")
    bucket.delete(["notes/gone", "notes/never"])
    assert len(list((tmp_path / "files").iterdir())) == 2

    world.runtime = Runtime(tmp_path)

    assert keys("notes/") == [ODD_KEY]
    body, size, content_type = bucket.download(ODD_KEY)
    assert (body.read(), size, content_type) == (ODD_KEY.encode(), 24, "text/plain")


def test_a_listing_goes_on_past_a_page(world, monkeypatch):
    monkeypatch.setattr("kithly_local.services.s3._PAGE", 2)
    for number in range(5):
        bucket.put(f"n/% {number}", b"", "text/plain")

    assert keys("n/", after="n/% 0") == [f"n/% {number}" for number in range(1, 5)]


def test_a_function_reaches_only_the_prefixes_that_it_declares(world):
    class Copy(Function):
        def handle(self, event):
            bucket.put(event["to"], bucket.download(keys("in/")[0]).body.read(), "text/plain")

    grants = [*read_files("in/"), write_files("out/")]
    world.runtime.functions["copy"] = Copy(grants, retry_budget=0, timeout_seconds=1, memory_mb=1)
    bucket.put("in/a", b"a", "text/plain")

    world.runtime.invoke("copy", {"to": "out/a"})
    with pytest.raises(ClientError, match="undeclared"):
        world.runtime.invoke("copy", {"to": "in/b"})

    assert keys("") == ["in/a", "out/a"]
    world.runtime.cloud.violations.clear()


def test_a_presigned_download_gives_one_file_until_it_expires(world):
    for key in ("notes/a é", "notes/b é"):
        bucket.put(key, b"hello", "text/plain")
    url = bucket.download_url("notes/a é", clock.MINUTE)

    assert world.browser.get(url).content == b"hello"
    for changed in (url.replace("/a", "/b"), url.replace("=60", "=600"), url.partition("?")[0]):
        assert world.browser.get(changed).status_code == 403
    world.wait(61)
    assert world.browser.get(url).status_code == 403


def test_a_presigned_upload_holds_to_its_key_size_and_time(world):
    form = bucket.upload_form("notes/a", 5, clock.MINUTE)

    def send(content, **changes):
        fields = form["fields"] | changes
        return world.browser.post(form["url"], data=fields, files={"file": content}).status_code

    assert [send(b"123456"), send(b"")] == [400, 400]
    assert [send(b"1", key="notes/b"), send(b"1", acl="x"), send(b"1", policy="e30=")] == [403] * 3
    assert keys("") == []
    assert send(b"12345") == 204
    world.wait(61)
    assert send(b"1") == 403
    assert bucket.download("notes/a").body.read() == b"12345"


def test_a_command_reaches_the_files_of_a_running_server(tmp_path):
    (large := tmp_path / "large").write_bytes(content := bytes(range(256)) * 20_000)

    with serving(tmp_path / "data", "--empty"), connected(tmp_path / "data", None):
        with large.open("rb") as file:
            bucket.put(ODD_KEY, file, "text/plain")
        bucket.put("notes/small", b"small", "text/plain")

        assert bucket.download(ODD_KEY).body.read() == content
        assert httpx.get(bucket.download_url("notes/small", clock.MINUTE)).content == b"small"
        bucket.delete([ODD_KEY])
        assert keys("notes/") == ["notes/small"]
