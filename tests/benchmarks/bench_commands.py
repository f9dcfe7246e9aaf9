"""Every command, on a generated graph and on one ten times its size, worst first."""

import resource

import networkx
from typer.main import get_command

from kithly_cli.main import app
from tests.conftest import UNLIMITED
from tests.harness.processes import kithly, serving

USERS, FOLLOWS_EACH = (100, 1000), 10


def test_every_command(tmp_path):
    small, large = (cpu_seconds(tmp_path / str(users), users) for users in USERS)

    assert {name.split()[0] for name in small} == set(get_command(app).commands)
    print("\nSeconds of CPU, by number of users" + "".join(f"{users:8}" for users in USERS))
    for name in sorted(large, key=large.get, reverse=True):
        print(f"{name:34}{small[name]:8.1f}{large[name]:8.1f}")


def cpu_seconds(folder, users):
    folder.mkdir()
    edges, backup, data = folder / "edges.txt", folder / "backup", f"--data={folder / 'data'}"
    graph = networkx.barabasi_albert_graph(users, FOLLOWS_EACH, seed=0)
    networkx.write_edgelist(graph, edges, data=False)
    commands = [
        ["import", "edges", edges, data],
        ["token", "ext:1", data],
        ["promote", "ext:1", data],
        ["events", "SELECT type, count(*) FROM events GROUP BY type", data],
        ["verify", data],
        ["rebuild", data],
        ["redrive", data],
        ["backup", backup, data],
        ["restore", backup, f"--data={folder / 'restored'}"],
        ["estimate", f"--daily-users={users}"],
        ["openapi"],
    ]
    seconds = {command[0]: timed(*command) for command in commands}
    began = children_seconds()
    with serving(folder / "data", **UNLIMITED):
        pass
    seconds["serve (to start)"] = children_seconds() - began
    with serving(folder / "data", **UNLIMITED) as server:
        seconds["smoke (the client)"] = timed("smoke", server.url)
    return seconds


def timed(*command):
    began = children_seconds()
    ran = kithly(*command)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return children_seconds() - began


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
