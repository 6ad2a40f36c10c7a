"""The tests use the installed package, and the functions that it was built with."""

import pytest

pytest.register_assert_rewrite("support")
