"""The one kind of error that is a user's to mend."""


class PlainError(ValueError):
    """Its sentence says all that is needed: the fault is not in any of our lines."""

    def _render_traceback_(self) -> list[str]:
        """Have a notebook show the sentence alone."""
        return [f"{type(self).__name__}: {self}"]
