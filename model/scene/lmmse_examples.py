"""The examples of the lmmse workspace."""

from .example import Example

EXAMPLES: tuple[Example, ...] = ()
