import resource
import sqlite3
import time
from contextlib import closing, contextmanager

import httpx
import pytest

from kithly.platform import store
from kithly_local.backlog import STREAM
from kithly_local.runtime import Runtime
from tests.harness.processes import eventually, kithly, serving


@contextmanager
def no_room(pid=0):
    """The process can make no file longer, nor write past its first byte."""
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, before[1]))
    try:
        yield
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


def test_the_server_says_503_while_the_disk_is_full_and_its_workers_then_go_on(tmp_path):
    data = tmp_path / "data"
    (tmp_path / "edges.txt").write_text("1 2\n")
    kithly("import", "edges", tmp_path / "edges.txt", "--data", data)
    token = kithly("token", "ext:1", "--data", data).stdout.strip()
    with closing(sqlite3.connect(data / "kithly.sqlite3")) as database, database:
        work = [("queue-follows", 'PopularityChanged {"user_id":"0000000000000000"}')] * 20_000
        database.executemany("INSERT INTO parcels VALUES (NULL, ?, ?)", work)

    with serving(data) as server:
        headers = {"Authorization": f"Bearer {token}"}
        api = httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=30)
        with no_room(server.process.pid):
            eventually(lambda: api.get("/v1/health").status_code == 503, seconds=10)
            refused = api.post("/v1/posts", json={"text": "Refused"})
            time.sleep(2)
            assert api.get("/v1/health").status_code == 503

        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert api.get("/v1/health").status_code == 200
        assert api.post("/v1/posts", json={"text": "Taken"}).status_code == 201
        eventually(lambda: api.get("/v1/users/ext:1").json()["counts"]["posts"] == 1, seconds=20)


def test_a_write_that_the_disk_refused_is_a_503_and_sets_no_work_off(world, tmp_path):
    world.runtime = Runtime(tmp_path)
    ada, ben = world.users(2)
    world.settle()
    assert ada.token

    with no_room():
        refused = ada.attempt("PUT", f"/v1/users/{ben.id}/follow")
        with pytest.raises(store.Busy):
            world.user("cleo")

    assert refused.status == 503
    assert world.runtime.backlog.due(STREAM) == []


def test_work_outlasts_any_number_of_attempts_on_a_full_disk(world, tmp_path):
    world.runtime = Runtime(tmp_path)
    ada, ben = world.users(2)
    ada.follow(ben)
    world.runtime.pump.drain(STREAM)

    with no_room():
        for _ in range(20):
            with pytest.raises(Exception, match="disk"):
                world.runtime.pump.step("queue-follows")
    world.settle()

    assert ben.counts()["followers"] == 1
