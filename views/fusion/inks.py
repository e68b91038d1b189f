"""The look of each factor, and of the product."""

from ..ink import BLUE, GREEN, VERMILION, Ink

PRODUCT = GREEN
FACTORS = (
    BLUE,
    VERMILION,
    Ink("purple", "triangle", "dashed"),
    Ink("orange", "nabla", "dotted"),
    Ink("slate", "pentagon", "dashed"),
    Ink("brown", "star", "dotted"),
    Ink("sky", "plus", "dashed"),
    Ink("olive", "cross", "dotted"),
)
