"""The entry script: the menu, and the frame that all pages share."""

import sys
from pathlib import Path

import streamlit as st

ROOT = Path(__file__).resolve().parent.parent
if str(ROOT) not in sys.path:
    sys.path.insert(0, str(ROOT))

from dashboard import cold_start

with cold_start.loading():
    from dashboard import navigation, pipeline, privacy, state
    from dashboard.options.shared import WORKING
    from dashboard.panels import lesson_bar, sidebar, toolbar
    from dashboard.widgets import bridge, text, working

privacy.keep_local()
st.set_page_config(
    page_title="PMI Lab", page_icon=str(ROOT / "assets/icon.svg"), layout="wide", initial_sidebar_state=256
)
pages = {name: st.Page(f"views/{name}.py", title=title) for name, title in navigation.TITLES.items()}
# A default page answers at the bare address only, so a hidden twin answers at its name.
first = f"views/{navigation.FIRST_PAGE}.py"
twin = st.Page(first, url_path=navigation.FIRST_PAGE, visibility="hidden")
pages[navigation.FIRST_PAGE] = st.Page(
    first, title=navigation.TITLES[navigation.FIRST_PAGE], url_path="start", default=True
)
menu = {group: [pages[name] for name in names] for group, names in navigation.GROUPS.items()}
page = st.navigation(menu | {"": [*menu[""], twin]}, position="top")

visitor, run = state.visitor(), state.begin_run()
pipeline.workshop().admit(visitor)
name, wanted = page.url_path or navigation.FIRST_PAGE, visitor.next_page
if wanted and wanted != name:
    st.switch_page(pages[wanted])
if visitor.page not in ("", name) and not wanted:
    state.change(WORKING.reset())
visitor.page, visitor.next_page = name, None
if name not in navigation.GROUPS["Files"]:
    visitor.working_page = name
state.update_address()

with st.container(key="frame"):
    bridge.mount()
    toolbar.draw()
    run.status = st.container(key="status")
    lesson_slot, working_slot = st.container(key="lesson-slot"), st.container(key="working-slot")
summary_slot = sidebar.draw()
with st.container(key="page"):
    toolbar.notices()
    with lesson_slot, text.guarded():
        lesson_bar.draw()
    with text.guarded():
        page.run()
with working_slot:
    working.draw_open_one()
sidebar.summarise(summary_slot, pipeline.model_if_ready())
