"""Keeping a picture in step with its controls."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakSet

from helpers.kit.engine.steps import finish
from helpers.kit.figures.style import LOCK
from helpers.kit.inputs import InputError
from helpers.kit.widgets.album import Album
from helpers.kit.widgets.controls.basic import Control
from helpers.kit.widgets.controls.sliders import SizeSlider, Slider
from helpers.kit.widgets.interrupts import Interrupts
from helpers.kit.widgets.stage import BLANK, Stage, Sweep
from helpers.kit.widgets.state import Keeper, Slot
from helpers.kit.widgets.work import Task, View, Work, Worker

IDLE_SECONDS = 0.4


class Status:
    """A refusal or a remark. With neither, the status line shows the view's own note."""

    def __init__(self) -> None:
        self.rejection = ""
        """Why the latest move did not count. The browser keeps it in view through the next few."""
        self.begin((), all_well=True)

    @property
    def text(self) -> str:
        """What to say."""
        if isinstance(self.error, KeyboardInterrupt):
            return "Interrupted. The picture is the last one that was finished."
        if self.error is None or isinstance(self.error, InputError):
            return str(self.error or self.remark)
        return f"That did not work. {type(self.error).__name__}: {self.error}"

    def begin(self, moved: Sequence[Control], *, all_well: bool) -> None:
        """Start a fresh action. Whatever has moved since all was last well is a suspect."""
        self.error: BaseException | None = None
        self.blamed: Control | None = None
        self.remark = ""
        if all_well:
            self._suspects, self._last_blame = set[Control](), dict[str, Control | None]()
        self._suspects.update(moved)

    def refuse(self, error: BaseException) -> None:
        """Report an error. A control is outlined only if it is surely the one at fault."""
        self.error, sure = error, len(self._suspects) == 1 and isinstance(error, InputError)
        suspect = self._last_blame.get(self.text, next(iter(self._suspects)) if sure else None)
        self.blamed = getattr(error, "control", suspect)
        self._last_blame = {self.text: self.blamed}


class Controller:
    """The inside of a Panel. Whatever changes it does so within acting()."""

    def __init__(
        self,
        name: str,
        view: Callable[..., Work],
        keeper: Keeper,
        renew: Callable[[], None],
        downloads: Sequence[str] | None,
    ) -> None:
        self.name, self.keeper, self.form = name, keeper, keeper.form
        self._view, self._renew, self._downloads = view, renew, downloads
        self.stage, self.status, self.worker = Stage(self._maker()), Status(), Worker(self.acting)
        self.before_reset: Any = None
        """The record that Undo would bring back."""
        self.listeners: list[Callable[[], None]] = []
        """Each is called when an action or a slice of work has ended."""
        self.halts = 0
        """How often it has been stopped. The browser pauses a sweep when this changes."""
        self.out_of_date = ""
        """What has changed in the notebook since the panel took its copy, if anything has."""
        self._quiet = False
        for control in self.form.controls.values():
            control.observe(lambda change: self.refresh(moved=[change.owner]), "value")
        _ALL.add(self)

    @property
    def shown(self) -> View:
        """The view on screen."""
        if self.stage.shot is BLANK:
            with self.acting():
                self.worker.finish("view")
        with LOCK, self.quietly():
            return finish(self.stage.shown())

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of file that it can be saved as."""
        own = self.stage.shot.kinds or self.shown.picture.kinds
        return (*own, *(("gif", "html") if self.form.main else ()))

    @property
    def downloads(self) -> Sequence[str]:
        """The kinds that have a button."""
        if self.stage.shot is BLANK:
            return ()
        return self.kinds if self._downloads is None else tuple(self._downloads)

    @property
    def message(self) -> str:
        """What the status line says, when no work is under way."""
        return self.status.text or self.stage.shot.note

    @property
    def busy(self) -> bool:
        """Whether a view or a file is being worked on."""
        return bool(self.worker.jobs.keys() - {"ahead"})

    def refresh(self, *, moved: Sequence[Control] | None = None) -> None:
        """Draw the view again, unless this is part of an action, which will do so at its end."""
        if not self._quiet:
            with self.acting():
                self.update(moved=moved)

    def update(
        self, *, moved: Sequence[Control] | None = None, work: Work | None = None, now: bool = True
    ) -> None:
        """Start on the view for the controls as they stand, in place of any other."""
        self.status.begin(moved or (), all_well=self.stage.key is not None)
        self.worker.cancel("ahead")
        self.worker.cancel("view")
        if moved is None or not all(isinstance(control, Slider) for control in moved):
            self.stage.forget()
        make = self._maker() if work is None else lambda: work
        start = partial(self.worker.start, "view") if now else self.worker.put_off
        start(self.stage.present(make, self.form.key))

    def begin(self, seconds: float = 0) -> None:
        """Start on the view, if it has been put off."""
        if self.worker.waiting:
            with self.acting():
                self.worker.begin(seconds)

    def take_up(self, slot: Slot, *, now: bool = True) -> None:
        """Go back to the cell's keywords, and on from there to whatever the slot's record holds."""
        with self.acting():
            self.keeper.resume(slot)
            self.update(now=now)

    def reset(self) -> None:
        """Go back to the cell's keywords, and have the notebook forget the rest."""
        slot = self.keeper.slot or Slot("", self.name)
        if not (slot.is_empty and self.before_reset):
            self.before_reset = {} if self.keeper.damage or slot.is_empty else slot.record
        self.keeper.write({})
        self.take_up(slot)

    def undo_reset(self) -> None:
        """Bring back what the latest reset took away."""
        if self.before_reset and self.keeper.slot:
            self.keeper.write(self.before_reset)
            self.take_up(self.keeper.slot)
        self.before_reset = None

    def bring_up_to_date(self) -> None:
        """Do what the Update button does. If that is refused, the panel stays out of date."""
        with self.acting():
            self._renew()
            self.out_of_date = ""
            self.update()

    def prepare_ahead(self) -> None:
        """After a rest, draw the smaller sizes, whose samples have already been made."""
        if isinstance(self.form.main, SizeSlider) and self.status.error is None:
            self.worker.start("ahead", self.sweep().prepare(), after=IDLE_SECONDS)

    def stop(self) -> None:
        """End any work under way, and show how far it got."""
        with self.acting():
            self.halts += 1
            self.worker.cancel("ahead")
            if self.worker.cancel("file"):
                self.status.remark = "Stopped. The file was not made."
            if not self.worker.waiting and (step := self.worker.cancel("view")):
                self.stage.catch_up()
                self.status.remark = f"Stopped at {step.label}."
                slider = self.form.main
                if isinstance(slider, SizeSlider) and (step.reached or 0) >= slider.stops[0]:
                    slider.value = step.reached

    def sweep(self) -> Sweep:
        """The views along the main slider, with the other controls as they stand now."""
        return Sweep(self.form, self.stage, self._maker())

    def album(self, **look: Any) -> Album:
        """The views that a web page needs, starting from the controls as they stand now."""
        return Album(self.form, self.stage, self._view, **look)

    def file(self, kind: str, **options: Any) -> Task[bytes]:
        """Make the content of a download. Moving a control meanwhile does not change it."""
        if kind == "gif":
            return (yield from self.sweep().gif(**options))
        if kind == "html":
            return (yield from self.album(**options).page(self.name))
        return (yield from self.stage.shown()).picture.export(kind, **options)

    def file_name(self, kind: str) -> str:
        """What a download is called."""
        return f"{self.name}.{kind}"

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Change controls from code without a refresh for each."""
        was_quiet, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = was_quiet

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Work quietly, and put any error in the status line. Jupyter would hide it in its log."""
        with LOCK:
            try:
                with self.quietly(), _INTERRUPTS.heard():
                    yield
            except (Exception, KeyboardInterrupt) as error:
                self.status.refuse(error)
            for listener in () if self._quiet else self.listeners:
                listener()

    def _maker(self) -> Callable[..., Work]:
        return partial(self._view, **self.form.values())


def reset_all() -> None:
    """Reset every panel that is on show and has anything to forget."""
    for each in list(_ALL):
        if each.listeners and each.keeper.slot and not each.keeper.slot.is_empty:
            each.reset()


def _stop_all() -> None:
    for controller in list(_ALL):
        controller.stop()


_ALL: WeakSet[Controller] = WeakSet()
_INTERRUPTS = Interrupts(_stop_all)
