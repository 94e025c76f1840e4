"""Two habits of the web server that no setting turns off."""

import sys

from starlette.formparsers import MultiPartParser
from streamlit import net_util


def keep_local() -> None:
    # Uploads over 1 MB would pass through a temporary file.
    MultiPartParser.spool_max_size = sys.maxsize
    # Streamlit would ask a host on the internet for this machine's address.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
