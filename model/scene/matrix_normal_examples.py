"""The examples of the matrix normal workspace."""

from .example import Example

EXAMPLES: tuple[Example, ...] = ()
