"""A visitor of the real app, through Streamlit's AppTest."""

import html
import json
import re

from streamlit.testing.v1 import AppTest

from core import File
from core.formats.project import Material
from dashboard import links
from dashboard.launch import APP
from dashboard.navigation import TITLES
from dashboard.options import all_options, without_defaults
from dashboard.recipe import id_of

_SECTION_OPTIONS = {page: page for page in TITLES} | {"w_and_c": "wc", "files": "files.kind"}
SECTIONS = [
    (page, {name: section} if section else {})
    for page, name in _SECTION_OPTIONS.items()
    for section in (all_options()[name].labels if name in all_options() else [None])
]


def material(role, text, name="mine.txt"):
    return Material(role, (File(name, text.encode()),))


class Visit:
    """Any step fails if the page raises an exception."""

    def __init__(self, query=None):
        self.app = AppTest.from_file(str(APP), default_timeout=300)
        self.app.query_params.update(links.to_query(query or {}))
        self.run()

    @property
    def visitor(self):
        return self.app.session_state["visitor"]

    def run(self):
        self.app.run()
        assert not self.app.exception, (self.visitor.view, self.app.exception[0].proto)
        return self

    def bring(self, own):
        """Returns the id by which a view names the file."""
        self.visitor.materials[id_of(own)] = own
        return id_of(own)

    def show(self, page, view=None):
        self.visitor.view, self.visitor.page = without_defaults(view or {}), page
        self.app.switch_page(f"views/{page}.py")
        return self.run()

    def change(self, changes):
        return self.show(self.visitor.page, self.visitor.view | changes)

    def control(self, kind, option):
        return next(w for w in self.app.get(kind) if str(w.key).startswith(f"option-{option}--"))

    def press(self, label):
        next(button for button in self.app.button if label in (button.label, button.key)).click()
        return self.run()

    @property
    def markup(self):
        return "\n".join(element.proto.body for element in self.app.get("html"))

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.markup)).split())

    @property
    def problems(self):
        found = re.findall(r'class="text problem">(.*?)</div>', self.markup)
        return [html.unescape(re.sub(r"<[^>]*>", "", problem)) for problem in found]

    @property
    def figures(self):
        return [json.loads(chart.proto.spec) for chart in self.app.get("plotly_chart")]

    @property
    def formulas(self):
        return [formula.value for formula in self.app.latex]

    @property
    def picks(self):
        """The change that each clickable cell, link and point makes."""
        written = re.findall(r'data-pick="([^"]*)"', self.markup)
        for figure in self.figures:
            for trace in figure["data"]:
                for entry in trace.get("customdata") or []:
                    written += entry if isinstance(entry, list) else [entry]
        return [json.loads(html.unescape(pick)) for pick in dict.fromkeys(written) if pick]
