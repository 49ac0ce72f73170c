"""Runs a command in the project's own environment, and first installs that if need be.

    python3 run.py tabletap
    python3 run.py pytest

It needs only Python. The locked dependencies go into `.venv`, and uv, unless it is on the PATH, into `.uv`.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent


def find_uv() -> str:
    home = PROJECT / ".uv"
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    if found := shutil.which("uv") or shutil.which("uv", path=scripts):
        return found
    venv.create(home, with_pip=True)
    subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", "uv"], check=True)
    return str(scripts / "uv")


if __name__ == "__main__":
    command = [find_uv(), "run", "--locked", "--project", str(PROJECT), *(sys.argv[1:] or ["tabletap"])]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
