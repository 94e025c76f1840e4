"""All of a visitor's work as one project, and back."""

from core import InputError
from core.formats.project import Project
from core.optional import HOW_TO_GET_GENSIM, has_gensim
from core.phrases import listed

from . import lessons, navigation, state
from .options import checked
from .options.compare import PINNED
from .options.correlation import MOVED
from .options.measures import TABLE
from .options.option import View
from .options.settings import SOURCES
from .recipe import id_of
from .visitor import Visitor

_HANDMADE = {TABLE.name: "typed table", PINNED.name: "pinned model", MOVED.name: "typed points"}


def as_project(visitor: Visitor) -> Project:
    materials = tuple(visitor.materials.values())
    steps = tuple(step | {"view": _with_sources(step["view"])} for step in visitor.own_lesson)
    before = None if visitor.view_before_lesson is None else _with_sources(visitor.view_before_lesson)
    return Project(materials, visitor.working_page, _with_sources(visitor.view), steps, before)


def _with_sources(view: View) -> View:
    """The default corpus is another without gensim, so a saved view names its sources in any case."""
    pinned = PINNED.of(view)
    return view | SOURCES.to(SOURCES.of(view)) | ({} if pinned is None else PINNED.to(_with_sources(pinned)))


def open_project(project: Project) -> None:
    """Show its view. The files and lesson steps that are here already stay."""
    bad = [*checked(project.view)[1], *checked(project.view_before_lesson or {})[1]]
    if bad or project.page not in navigation.TITLES:
        raise InputError(
            f"This project file is damaged: its {bad[0][:40] if bad else 'page'} is not understood."
        )
    steps = [lessons.Step.from_dict(step).as_dict() for step in project.lesson]
    visitor = state.visitor()
    visitor.materials |= {id_of(material): material for material in project.materials}
    visitor.own_lesson = steps + [step for step in visitor.own_lesson if step not in steps]
    _keep_replaced_work(visitor, project.view)
    visitor.view_before_lesson = project.view_before_lesson
    if SOURCES.name not in project.view and not has_gensim():
        visitor.notices.append(
            "This project uses the default corpus, which here lacks the Wikipedia sample, so its figures may "
            f"differ. The sample needs gensim. {HOW_TO_GET_GENSIM}"
        )
    state.show(project.view, project.page)


def _keep_replaced_work(visitor: Visitor, arriving: View) -> None:
    own = visitor.view if visitor.view_before_lesson is None else visitor.view_before_lesson
    ours, theirs = _with_sources(own), _with_sources(arriving)
    lost = [label for name, label in _HANDMADE.items() if name in ours and ours[name] != theirs.get(name)]
    if lost:
        visitor.view_before_project = own
        visitor.notices.append(f"The project has replaced your {listed(lost)}.")


def bring_back_replaced_work() -> None:
    visitor = state.visitor()
    state.show(visitor.view_before_project or {})
    visitor.view_before_lesson = None
