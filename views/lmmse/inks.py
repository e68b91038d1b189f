"""The look of each quantity in the LMMSE workspace."""

from ..ink import BLUE, GREEN, VERMILION, Ink

PRIOR = BLUE
READING = VERMILION  # y and its noise
LEAST_SQUARES = Ink(READING.colour, "cross", "dashed")  # what y says with no prior; zero forcing too
POSTERIOR = GREEN
PREDICTED = Ink("purple", "triangle", "dashed")
UNBIASED = Ink("slate", "nabla")  # LMMSE symbols, with their shrinkage undone
TRUTH = Ink("text", "star", "none")

X_HAT = "x\u200d\u0302"  # x̂. Without the joiner, DejaVu Sans sets the hat a whole line too high
