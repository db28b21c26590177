"""`JETBOOTS_LONG_TESTS=1` runs the long form of every test that has one."""

import os

LONG = bool(os.environ.get("JETBOOTS_LONG_TESTS"))
