"""Adding, replacing and removing a visitor's files; and all of a visitor's work as one project."""

import json

from core import InputError
from core.formats.project import Material, Project
from core.optional import HOW_TO_GET_GENSIM, has_gensim

from . import lessons, navigation, state
from .options import analogies, checked
from .options.compare import PINNED
from .options.correlation import DATA
from .options.option import View
from .options.settings import SOURCES
from .options.shared import ANALOGIES, RATINGS
from .recipe import SOURCE_ROLES, id_of
from .visitor import Visitor


def add(material: Material, *, in_place_of: Material | None = None) -> None:
    """A file that is replaced stays while a pinned model or a lesson rests on it."""
    visitor = state.visitor()
    kept_views = json.dumps([state.get(PINNED), visitor.own_lesson, visitor.view_before_lesson])
    if in_place_of and id_of(in_place_of) in kept_views:
        state.change(SOURCES.to([name for name in state.get(SOURCES) if name != id_of(in_place_of)]))
    elif in_place_of:
        remove(in_place_of)
    visitor.materials.pop(id_of(material), None)  # The latest comes last.
    visitor.materials[id_of(material)] = material
    state.change(to_use(material))


def to_use(material: Material) -> View:
    """The change that puts a file to work. A text joins the user's other texts, not the built-in ones."""
    name = id_of(material)
    if material.role in SOURCE_ROLES:
        texts = state.materials("text") if material.role == "text" else {}
        return SOURCES.to(
            [*(other for other in state.get(SOURCES) if other in texts and other != name), name]
        )
    if material.role == "analogies":
        return ANALOGIES.to(name) | analogies.SECTION.to("set")
    return DATA.to(name) | (RATINGS.to(name) if material.role == "ratings" else {})


def remove(material: Material) -> None:
    state.visitor().materials.pop(id_of(material), None)
    state.forget_missing_files()


def view_needs_files() -> bool:
    view = json.dumps(state.visitor().view)
    return any(name in view for name in state.visitor().materials)


def as_project(visitor: Visitor) -> Project:
    materials = tuple(visitor.materials.values())
    steps = tuple(step | {"view": _with_sources(step["view"])} for step in visitor.own_lesson)
    return Project(materials, visitor.working_page, _with_sources(visitor.view), steps)


def _with_sources(view: View) -> View:
    """The default corpus is another without gensim, so a saved view names its sources in any case."""
    pinned = PINNED.of(view)
    return view | SOURCES.to(SOURCES.of(view)) | ({} if pinned is None else PINNED.to(_with_sources(pinned)))


def open_project(project: Project) -> None:
    """Show its view. The files and lesson steps that are here already stay."""
    view, bad = checked(project.view)
    if bad or project.page not in navigation.TITLES:
        raise InputError(
            f"This project file is damaged: its {bad[0][:40] if bad else 'page'} is not understood."
        )
    steps = [lessons.Step.from_dict(step).as_dict() for step in project.lesson]
    visitor = state.visitor()
    visitor.materials |= {id_of(material): material for material in project.materials}
    visitor.own_lesson = steps + [step for step in visitor.own_lesson if step not in steps]
    visitor.view_before_lesson = None
    if SOURCES.name not in project.view and not has_gensim():
        visitor.notices.append(
            "This project uses the default corpus, which here lacks the Wikipedia sample, so its figures may "
            f"differ. The sample needs gensim. {HOW_TO_GET_GENSIM}"
        )
    state.show(view, project.page)
