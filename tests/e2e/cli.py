"""Runs the `kithly` command as an operator would."""

import subprocess


def kithly(*arguments):
    ran = subprocess.run(["kithly", *arguments], capture_output=True, text=True, timeout=420)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout
