"""The interpreter's settings, which the benchmark's echo bot shares."""

import gc
import sys

OBJECTS_BETWEEN_COLLECTIONS = 20_000
THREAD_SWITCH_SECONDS = 0.0002


def tune_the_interpreter() -> None:
    # What is loaded by now stays for good, and a command's objects all go when it is answered.
    gc.freeze()
    # A collection stops every table, so the middle generation is kept small.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, 1, 30)
    # SQLite's thread needs the interpreter briefly, several times a commit. By default each wait is 5 ms.
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
