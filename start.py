"""Sets jetboots up in .venv and runs it. Needs only Python 3.11 or later.

python3 start.py demo     the bot in a browser page
python3 start.py test     the tests; further arguments go to pytest
python3 start.py setup    only installs, with the tools for development

Anything else (play, run, --help) goes to the `jetboots` command.
"""

from __future__ import annotations  # so that an older Python gets as far as being told

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Does nothing if these requirements are already installed."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    # An editable install points at this folder, so a moved folder is installed again.
    stamp = hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()
    receipt = VENV / "installed.txt"
    if PYTHON.exists() and receipt.exists() and receipt.read_text() in (stamp + extras, stamp + "[dev]"):
        return
    print(f"Installing into {VENV}. This happens once.", file=sys.stderr, flush=True)
    has_pip = (
        PYTHON.exists() and not subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode
    )
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Could not make a virtual environment. On Debian and Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed, for the reason that pip gives above. Run this again to retry.")
    receipt.write_text(stamp + extras)


def run(arguments: list[str], folder: Path) -> int:
    if os.name != "nt":
        os.chdir(folder)
        os.execv(PYTHON, [str(PYTHON), *arguments])
    # Windows cannot replace a process. Ctrl-C reaches the child too, which must have time to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([PYTHON, *arguments], cwd=folder)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"jetboots needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not arguments:
        sys.exit(__doc__)
    install("[dev]" if arguments[0] in ("test", "setup") else "")
    if arguments[0] == "setup":
        return 0
    if arguments[0] == "test":
        parallel = "--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"
        return run(["-m", "pytest", *parallel, *arguments[1:]], ROOT)
    return run(["-P", "-m", "bot", *arguments], Path.cwd())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
