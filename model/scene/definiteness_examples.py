"""The examples of the definiteness workspace."""

from .example import Example

EXAMPLES: tuple[Example, ...] = ()
