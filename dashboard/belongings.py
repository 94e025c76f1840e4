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
    visitor = state.visitor()
    if in_place_of:
        put_aside(in_place_of)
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


def what_rests_on(material: Material) -> list[str]:
    """Besides the view on screen."""
    visitor = state.visitor()
    kept = {f"step {n} of your lesson": step["view"] for n, step in enumerate(visitor.own_lesson, 1)}
    kept |= {"the pinned model": state.get(PINNED), "your work before the lesson": visitor.view_before_lesson}
    return [name for name, view in kept.items() if id_of(material) in json.dumps(view)]


def put_aside(material: Material) -> None:
    """Stop using a file. It stays while a pinned model or a lesson rests on it."""
    if what_rests_on(material):
        others = [name for name in state.get(SOURCES) if name != id_of(material)]
        state.change(SOURCES.to(others or SOURCES.default))
    else:
        remove(material)


def remove(material: Material) -> None:
    state.visitor().materials.pop(id_of(material), None)
    state.forget_missing_files()


def view_needs_files() -> bool:
    view = json.dumps(state.visitor().view)
    return any(name in view for name in state.visitor().materials)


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
