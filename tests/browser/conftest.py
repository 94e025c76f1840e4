import os

import pytest

from tools import driver


@pytest.fixture(scope="package")
def served():
    if not driver.find_chromium():
        reason = "No Chromium was found. Install it, or name it in PMILAB_CHROMIUM."
        (pytest.fail if os.environ.get("PMILAB_REQUIRE_BROWSER") else pytest.skip)(reason)
    with driver.serve() as (address, _), driver.chromium() as browser:
        yield browser, address


@pytest.fixture
def visitor(served):
    """Makes fresh visitors. None of them may reach out of the server, or meet an error in a script."""
    tabs, trouble = [], []

    def arrive(path="", **options):
        tabs.append(tab := driver.Tab(*served, **options))
        local = (tab.address, "blob:", "data:")
        tab.page.on("request", lambda sent: sent.url.startswith(local) or trouble.append(sent.url))
        tab.page.on("pageerror", lambda error: trouble.append(error.message))
        return tab.open(path)

    yield arrive
    for tab in tabs:
        tab.page.context.close()
    assert not trouble
