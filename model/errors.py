"""The errors that Gausslab raises on purpose."""


class InputError(ValueError):
    """Bad input. The message names the place and the cause, and is fit to show to a user."""

    def __init__(self, message: str, argument: str = "") -> None:
        super().__init__(message)
        self.argument = argument


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""
