"""Handling the files of an open SQLite database, from another process: closing one here would drop SQLite's locks."""

import subprocess
import sys


def _elsewhere(code, *arguments, given=b""):
    program = [sys.executable, "-S", "-c", f"import shutil, sys\n{code}", *map(str, arguments)]
    return subprocess.run(program, input=given, capture_output=True, check=True).stdout


def read_files(*files):
    return _elsewhere("for name in sys.argv[1:]: sys.stdout.buffer.write(open(name, 'rb').read())", *files)


def copy_files(folder, destination):
    """What a kill at this moment would leave."""
    _elsewhere("shutil.copytree(*sys.argv[1:], dirs_exist_ok=True)", folder, destination)


def overwrite(file, offset, content):
    code = "with open(sys.argv[1], 'r+b') as file: file.seek(int(sys.argv[2])); file.write(sys.stdin.buffer.read())"
    _elsewhere(code, file, offset, given=content)
