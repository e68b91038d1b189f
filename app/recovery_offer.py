"""Asking, at start-up, what to do with the work that an earlier run left unsaved."""

from ..model.errors import InputError
from ..model.language import tr
from ..model.scene import Scene
from .dialogs import Role, ask, complain
from .recovery import Slot, abandoned_slots
from .window import MainWindow


def offer_recovery(window: MainWindow) -> None:
    for slot in abandoned_slots():
        question = tr(
            "Recover the unsaved changes to {file}?",
            file=slot.origin.name if slot.origin else tr("Untitled"),
        )
        answer = ask(
            window,
            question,
            tr("Gausslab ended without saving them, at {time}.", time=f"{slot.written:%Y-%m-%d %H:%M}"),
            {
                "recover": (tr("&Recover"), Role.AcceptRole),
                "discard": (tr("&Discard"), Role.DestructiveRole),
                "later": (tr("Ask me next time"), Role.RejectRole),
            },
        )
        if answer == "recover":
            _recover(window, slot)
        else:
            (slot.remove if answer == "discard" else slot.release)()


def _recover(window: MainWindow, slot: Slot) -> None:
    from .scene_files import read_scene

    try:
        scene = read_scene(slot.file)
    except InputError as error:
        slot.release()
        complain(window, str(error))
        return
    keeper = window.files.keeper
    if (
        window.document.committed != Scene() and not (keeper.path and keeper.path == slot.origin)
    ) or keeper.modified:
        window = MainWindow(scene)  # this one already shows something else
        window.show()
    keeper = window.files.keeper
    keeper.start_from(scene, slot.origin)
    window.document.undo_stack.resetClean()
    keeper.recovery.adopt(slot, scene)
    window.document.notify(tr("Recovered. Save to keep it."))
