"""32 clients at once against `kithly serve` on loopback. Reads the server's memory from /proc."""

import random
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import urllib3

from tests.benchmarks.measuring import percentile, verdict
from tests.conftest import UNLIMITED
from tests.harness.processes import serving

CLIENTS = 32
PHASES = {"mixed, warming up": (10, 0.2), "mixed": (20, 0.2)} | {
    f"reads only, {number}": (10, 0) for number in (1, 2, 3)
}
"""Seconds, and the share of writes. The table is in memory, so writes do make the server grow."""


class Caller:
    def __init__(self, url, number):
        self._url, self._chance = url, random.Random(number)
        self._http = urllib3.PoolManager(retries=False, timeout=30)
        self._headers, self.replies = {}, []
        name = f"caller_{number}"
        session = self.call(
            "POST", "/v1/users", username=name, email=f"{name}@example.com", password=name * 2
        )
        self.id = session["user"]["id"]
        self._headers = {"Authorization": f"Bearer {session['access_token']}"}

    def call(self, method, path, **body):
        began = time.monotonic()
        reply = self._http.request(
            method, self._url + path, json=body or None, headers=self._headers
        )
        self.replies.append((reply.status, 1000 * (time.monotonic() - began)))
        return reply.json() if reply.data else None

    def act_until(self, deadline, writes, user_ids, post_ids):
        chance, self.replies = self._chance, []
        while time.monotonic() < deadline:
            user = f"/v1/users/{chance.choice([each for each in user_ids if each != self.id])}"
            post_id = chance.choice(post_ids[:5] if chance.random() < 0.5 else post_ids)
            post, verb = f"/v1/posts/{post_id}", chance.choice(["PUT", "PUT", "DELETE"])
            if chance.random() >= writes:
                others = [post, f"{post}/comments", f"{user}/posts", "/v1/notifications"]
                self.call("GET", chance.choice(["/v1/feeds/home"] * 4 + others))
            elif chance.random() < 0.7:
                self.call(verb, chance.choice([f"{post}/like", f"{user}/follow"]))
            else:
                place = chance.choice([{}, {"parent_id": post_id}])
                self.call("POST", "/v1/posts", text="Busy #today", **place)
        return self.replies


def memory_mb(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024


def test_32_clients(tmp_path):
    folder, statuses, memory = tmp_path / "data", Counter(), []
    with serving(folder, "--empty", **UNLIMITED) as server, ThreadPoolExecutor(CLIENTS) as pool:
        callers = list(pool.map(lambda number: Caller(server.url, number), range(CLIENTS)))
        user_ids = [caller.id for caller in callers]
        post_ids = [caller.call("POST", "/v1/posts", text="Hello")["id"] for caller in callers]
        print(f"\n{'':20}requests/s  median ms  p99 ms  memory MB")
        for name, (seconds, writes) in PHASES.items():
            work = (time.monotonic() + seconds, writes, user_ids, post_ids)
            running = [pool.submit(caller.act_until, *work) for caller in callers]
            codes, times = zip(*(reply for each in running for reply in each.result()), strict=True)
            statuses.update(codes)
            memory.append(memory_mb(server.process))
            figures = len(times) / seconds, percentile(times, 0.5), percentile(times, 0.99)
            print(f"{name:20}" + "{:10.0f}{:11.0f}{:8.0f}{:11.0f}".format(*figures, memory[-1]))

    print(dict(statuses))
    assert max(statuses) < 400
    assert not re.search("ERROR|Traceback", folder.with_suffix(".log").read_text())
    verdict("MB of growth over the last two phases", memory[-1] - memory[-3], at_most=5)
