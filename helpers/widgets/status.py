"""What a panel's status line says, and which control it blames."""

from helpers.inputs import InputError


class Status:
    """A refusal or a remark. With neither, the status line shows the view's own note."""

    def __init__(self) -> None:
        self.error: BaseException | None = None
        self.remark = ""
        self.blamed: object = None
        self.suspects: set[object] = set()
        """The controls that have been moved since the last good picture."""
        self._last_refusal: tuple[str, object] = ("", None)

    @property
    def text(self) -> str:
        """What to say."""
        if isinstance(self.error, KeyboardInterrupt):
            return "Interrupted. The picture is the last one that was finished."
        if self.error is None or isinstance(self.error, InputError):
            return str(self.error or self.remark)
        return f"That did not work. {type(self.error).__name__}: {self.error}"

    def clear(self) -> None:
        """Start a fresh action."""
        self.error, self.remark, self.blamed = None, "", None

    def acquit(self) -> None:
        """Forget who was suspected, because a good picture has been drawn since."""
        self.suspects.clear()
        self._last_refusal = ("", None)

    def refuse(self, error: BaseException) -> None:
        """Report an error. A control is outlined only if it is surely the one at fault."""
        self.error, self.blamed = error, getattr(error, "control", None)
        if self.blamed is None and isinstance(error, InputError):
            earlier_text, earlier_blamed = self._last_refusal
            if self.text == earlier_text:
                self.blamed = earlier_blamed
            elif len(self.suspects) == 1:
                (self.blamed,) = self.suspects
        self._last_refusal = (self.text, self.blamed)
