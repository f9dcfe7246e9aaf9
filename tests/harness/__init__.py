"""What tests are written with. docs/contributing.md shows how."""

import pytest

pytest.register_assert_rewrite("tests.harness.client", "tests.harness.world")
