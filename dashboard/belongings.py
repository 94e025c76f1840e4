"""Adding, replacing and removing a visitor's files."""

import json

from core.formats.project import Material

from . import state
from .options import analogies
from .options.compare import PINNED
from .options.correlation import DATA
from .options.option import View
from .options.settings import SOURCES
from .options.shared import ANALOGIES, RATINGS
from .recipe import SOURCE_ROLES, id_of


def add(material: Material, *, in_place_of: Material | None = None) -> None:
    """A file that is replaced stays while something rests on it."""
    visitor = state.visitor()
    if in_place_of and not what_rests_on(in_place_of):
        remove(in_place_of)
    visitor.materials.pop(id_of(material), None)  # The latest comes last.
    visitor.materials[id_of(material)] = material
    before = state.get(SOURCES)
    state.change(to_use(material))
    replaced = (state.materials("text").get(name) for name in before if name not in state.get(SOURCES))
    if not in_place_of and material.role == "text" and any(replaced):
        visitor.notices.append(
            f"“{material.name}” takes the place of the earlier text of that name. "
            "To use both, add the other under Corpus in the sidebar."
        )


def to_use(material: Material) -> View:
    """The change that puts a file to work. A text joins the user's other texts, not the built-in ones.

    It takes the place of a text of the same name, which as a rule is another version and would count twice.
    """
    name = id_of(material)
    if material.role in SOURCE_ROLES:
        texts = state.materials("text") if material.role == "text" else {}
        others = [other for other in state.get(SOURCES) if other in texts]
        return SOURCES.to([*(other for other in others if texts[other].paths != material.paths), name])
    if material.role == "analogies":
        return ANALOGIES.to(name) | analogies.SECTION.to("set")
    return DATA.to(name) | (RATINGS.to(name) if material.role == "ratings" else {})


def what_rests_on(material: Material) -> list[str]:
    """Besides the view on screen."""
    visitor = state.visitor()
    kept = {f"step {n} of your lesson": step["view"] for n, step in enumerate(visitor.own_lesson, 1)}
    kept |= {"the pinned model": state.get(PINNED), "your work before the lesson": visitor.view_before_lesson}
    return [name for name, view in kept.items() if id_of(material) in json.dumps(view)]


def remove(material: Material) -> None:
    state.visitor().materials.pop(id_of(material), None)
    state.forget_missing_files()


def view_needs_files() -> bool:
    view = json.dumps(state.visitor().view)
    return any(name in view for name in state.visitor().materials)
