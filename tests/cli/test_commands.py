import json
import re
import tomllib

import httpx

from tests.harness.paths import ROOT
from tests.harness.processes import eventually, kithly, serving


def client(server, token):
    headers = {"Authorization": f"Bearer {token.strip()}"}
    return httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60)


def test_a_first_start_prints_a_curl_line_that_returns_a_full_feed(tmp_path):
    with serving(tmp_path / "data") as server:
        token, url = re.search(
            r"curl -H 'Authorization: Bearer (.+)' (\S+)", server.banner
        ).groups()

        assert len(client(server, token).get(url).json()["items"]) == 20
        assert (
            "Another kithly process"
            in kithly("serve", "--port=0", "--data", tmp_path / "data").stderr
        )


def test_an_imported_graph_serves_feeds_and_survives_a_kill(tmp_path):
    data, edges = tmp_path / "data", tmp_path / "edges.csv"
    edges.write_text("0,107\n107,5\n5,5\n")
    imported = kithly("import", "edges", edges, "--undirected", "--data", data)
    assert "Imported 4 follows and 3 new users" in imported.stdout

    with serving(data) as server:
        again = kithly("import", "edges", edges, "--undirected", "--data", data)
        author, reader = kithly("token", "ext:107", "@user_0", "--data", data).stdout.split()
        post = client(server, author).post("/v1/posts", json={"text": "Hello"}).json()
    with serving(data) as server:
        feed = eventually(lambda: client(server, reader).get("/v1/feeds/home").json()["items"])
        counts = client(server, author).get("/v1/me").json()["counts"]

    assert "Imported 0 follows and 0 new users" in again.stdout
    assert [each["id"] for each in feed] == [post["id"]]
    assert (counts["followers"], counts["following"]) == (2, 2)


def test_a_broken_file_writes_nothing(tmp_path):
    (tmp_path / "edges.txt").write_text("1 2\n2 3\n4\n5 6\n6 7\n")

    refused = kithly("import", "edges", tmp_path / "edges.txt", "--data", tmp_path / "data")

    assert refused.returncode == 1
    assert "line 3" in refused.stderr
    assert not (tmp_path / "data").exists()


def test_a_bad_setting_is_named(tmp_path):
    refused = kithly("token", "@ada", "--data", tmp_path, reads_per_minute="many")

    assert refused.stderr.startswith("kithly: KITHLY_READS_PER_MINUTE: ")


def test_version_prints_the_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]

    ran = kithly("--version")

    assert (ran.returncode, ran.stdout) == (0, f"kithly {project['version']}\n")


def test_openapi_prints_the_document():
    assert "/v1/feeds/home" in json.loads(kithly("openapi").stdout)["paths"]
