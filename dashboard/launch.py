"""The `pmilab` command. It imports nothing from `core`, or one process would hold each class twice."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

APP = Path(__file__).resolve().with_name("app.py")

_CLASS_CACHE_MB = 1_000
_CLASS_UPLOAD_MB = 200


def streamlit_command(arguments: Sequence[str] | None = None) -> tuple[list[str], dict[str, str]]:
    """Streamlit's arguments, and the environment that the app reads."""
    parser = argparse.ArgumentParser(
        "pmilab",
        description="Start PMI Lab, for this machine only unless --classroom is given.",
        epilog="Any other flag goes to `streamlit run`, such as --server.port 8600.",
        allow_abbrev=False,
    )
    parser.add_argument("--classroom", action="store_true", help="serve everyone who can reach this machine")
    parser.add_argument("--cache-mb", type=int, help="memory for the models that visitors share")
    chosen, passed_on = parser.parse_known_args(arguments)
    flags = ["--server.address", "0.0.0.0", "--server.maxUploadSize", str(_CLASS_UPLOAD_MB)]
    cache = chosen.cache_mb or (_CLASS_CACHE_MB if chosen.classroom else None)
    command = ["run", str(APP), *(flags if chosen.classroom else []), *passed_on]
    return command, {"PMILAB_CACHE_MB": str(cache)} if cache else {}


def main() -> None:
    command, environment = streamlit_command()
    os.environ.update(environment)
    from streamlit.web import cli

    from .privacy import keep_local

    keep_local()
    cli.main(command, prog_name="streamlit")


if __name__ == "__main__":
    main()
