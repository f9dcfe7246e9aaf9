"""The test kit: a backend that keeps nothing, and the pytest fixture that runs one."""
