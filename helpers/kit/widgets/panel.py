"""A panel: rows of controls, a status line with Stop and downloads, a picture and a report."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from helpers.kit.engine.steps import finish
from helpers.kit.figures.style import LOCK
from helpers.kit.files import kind_of, write_file
from helpers.kit.inputs import InputError
from helpers.kit.widgets.cells import cells
from helpers.kit.widgets.controller import Controller
from helpers.kit.widgets.controls import ControlRows
from helpers.kit.widgets.controls.basic import Control, Entry, Trigger, blaming
from helpers.kit.widgets.state import Counts, Keeper, Playable, Slot
from helpers.kit.widgets.work import Progress, Work, running_loop


class Panel(Controller):
    """Calls view(**values of the controls) whenever a control moves, and shows the result.

    view returns a View, or for long work an iterable of Progress, of which the last has the final
    view. An InputError goes to the status line, and the last good picture stays. While only sliders
    move, a finished view is kept and not asked for again.

    name names the downloads. rows arranges the controls, with any buttons or entries; the default
    is one row. settings presets controls by name. watch is called after every cell, and the panel
    is drawn again if its answer has changed. outdated is called when the cells pause: if it says
    what has changed in the notebook, the panel shows that with an Update button, which calls renew.
    game is whatever the notebook must keep besides the controls.
    """

    def __init__(
        self,
        name: str,
        view: Callable[..., Work],
        controls: Mapping[str, Control],
        *,
        rows: Sequence[Sequence[Control]] | None = None,
        downloads: Sequence[str] | None = None,
        settings: Mapping[str, Any] | None = None,
        watch: Callable[[], object] = lambda: None,
        outdated: Callable[[], str] = lambda: "",
        renew: Callable[[], None] = lambda: None,
        game: Playable | None = None,
    ) -> None:
        form = ControlRows(controls, rows)
        form.assign(settings or {})
        form.is_game = game is not None and not isinstance(game, Counts)
        self.controls, self._watch, self._watched = form.controls, watch, watch()
        self._outdated = outdated
        super().__init__(name, view, Keeper(form, game, [*(settings or {})]), renew, downloads)
        if cells().in_editor:
            self.update(now=False)
        else:  # All of the first view is worked out now, so that it is the same on every machine.
            with self.quietly():
                self.stage.open_now(form.key)

    @property
    def settings(self) -> dict[str, Any]:
        """The controls as keywords, for set() or for the function that made this panel."""
        return {name: control.setting for name, control in self.controls.items()}

    def set(self, **settings: Any) -> None:
        """Move controls from code. If that is refused, they go back and the error is raised."""
        before = {control: control.value for control in self.controls.values()}
        with self.acting():
            self.form.assign(settings)
            self.keeper.set_by_code([*settings])
            self.update(moved=[each for each, value in before.items() if each.value != value])
        if (error := self.error) is not None:
            with self.acting():
                for control, value in before.items():
                    control.value = value
                self.update()
            raise error

    def save(self, path: str | PathLike[str], **options: Any) -> Path:
        """Finish any work, and write what is on screen. It takes the keywords of a picture's."""
        kind = kind_of(path, self.kinds)
        with self.acting():
            self.worker.finish("view")
        with LOCK, self.quietly():
            return write_file(path, finish(self.file(kind, **options)))

    @property
    def values(self) -> dict[str, Any]:
        """The checked value of each control."""
        return self.form.values()

    @property
    def error(self) -> BaseException | None:
        """What went wrong in the latest action, if anything did."""
        return self.status.error

    def on(self, source: Trigger, action: Callable[..., Iterable[Progress] | None]) -> None:
        """Connect a Button to action(), an Entry to action(text), an Upload to action(name, bytes).

        The action may set controls and may raise InputError. Afterwards the panel is drawn again,
        from the long work that the action returns if it returns any.
        """

        def act(*arguments: Any) -> None:
            with self.acting():
                try:
                    with blaming(source):
                        work = action(*arguments)
                except InputError as error:
                    self.status.rejection = str(error) if isinstance(source, Entry) else ""
                    raise
                self.update(work=work)

        source.action = act

    def look_again(self, *, closely: bool = True) -> None:
        """Refresh if watch() has a new answer. A close look also asks if it is out of date."""
        if (seen := self._watch()) != self._watched:
            self._watched = seen
            self.refresh()
        if closely and (change := self._outdated()) != self.out_of_date:
            with self.acting():
                self.out_of_date = change

    def resume(self, slot: Slot | None = None) -> None:
        """Take up what the running cell has saved. A panel does so when it is first shown."""
        if slot is None and self.keeper.slot:
            return
        slot = slot or cells().slot(self.name)
        if slot.is_empty and self.keeper.slot is None:
            self.keeper.attach(slot)
        else:
            self.take_up(slot, now=not running_loop())
        if self.keeper.damage and cells().exporting:
            raise InputError(f"{self.keeper.damage} Open the notebook, and see to it there.")

    def _ipython_display_(self) -> None:
        self.resume()
        cells().show(self, self.look_again)
