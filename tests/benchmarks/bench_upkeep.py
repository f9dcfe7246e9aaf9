"""The CPU time of each operator command, as a process, on the demo and on ego-Facebook."""

import resource

import pytest

from tests.harness.paths import public_data
from tests.harness.processes import kithly, serving


def timed(*arguments):
    def children():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    began = children()
    ran = kithly(*arguments)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    seconds = children() - began
    print(f"\n{arguments[0]:8} {seconds:6.1f} s  {ran.stdout.splitlines()[-1]}", end="")
    return seconds


@pytest.mark.parametrize("source", ["demo", "ego-Facebook"])
def test_upkeep_costs_a_few_times_what_reading_the_table_does(source, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup.zip"
    if source == "demo":
        with serving(data):
            pass
    else:
        edges = public_data("graphs/facebook_combined.txt")
        timed("import", "edges", edges, "--undirected", "--data", data)

    timed("redrive", "--data", data)
    reading = timed("backup", backup, "--data", data)
    verifying = timed("verify", "--data", data)
    rebuilding = timed("rebuild", "--data", data)
    restoring = timed("restore", backup, "--data", tmp_path / "restored")

    print(f"\nthe backup takes {backup.stat().st_size / 1e6:.1f} MB")
    assert verifying < 6 * reading
    assert rebuilding < 2 * verifying
    assert restoring < 8 * verifying
