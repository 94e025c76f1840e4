"""All of a visitor's work as one project, and back."""

from core import InputError
from core.formats.project import Project
from core.optional import HOW_TO_GET_GENSIM, has_gensim

from . import lessons, navigation, state
from .options import checked
from .options.compare import PINNED
from .options.option import View
from .options.settings import SOURCES
from .recipe import id_of
from .visitor import Visitor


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
    visitor.view_before_lesson = project.view_before_lesson
    if SOURCES.name not in project.view and not has_gensim():
        visitor.notices.append(
            "This project uses the default corpus, which here lacks the Wikipedia sample, so its figures may "
            f"differ. The sample needs gensim. {HOW_TO_GET_GENSIM}"
        )
    state.show(project.view, project.page)
