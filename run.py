"""Set up and start PMI Lab in a clone: `python run.py [flags]`, or `python run.py test [pytest's flags]`.

The libraries go into a folder such as `.venv-3.14`, once for each Python. After that no network is needed.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / f".venv-{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(requirements: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", requirements))
    installed = ENVIRONMENT / f"installed-{requirements}"
    if PYTHON.exists() and installed.exists() and installed.read_bytes() == wanted:
        return
    print(f"Installing the libraries into {ENVIRONMENT.name}, once. This takes a few minutes.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    if subprocess.call([str(PYTHON), "-m", "pip", "install", "--quiet", "-r", requirements], cwd=ROOT):
        sys.exit("The libraries could not be installed; see above. The first start needs the network.")
    installed.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 13):  # noqa: UP036
        sys.exit("PMI Lab needs Python 3.13 or later.")
    is_test = arguments[:1] == ["test"]
    install("requirements-dev.txt" if is_test else "requirements.txt")
    module = ["pytest", *arguments[1:]] if is_test else ["dashboard.launch", *arguments]
    command = [str(PYTHON), "-m", *module]
    os.chdir(ROOT)
    if os.name != "nt":  # In this process's place, so that a signal to it stops the server.
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
