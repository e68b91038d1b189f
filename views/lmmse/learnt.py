"""What was learnt: the variance in each direction before and after, as bars and in words."""

from collections.abc import Sequence

import numpy as np

from ...model.directions import Direction
from ...model.language import tr
from ...model.notation import format_number
from ..ink import Ink
from ..plot import Axis, Band, Bars, Mark, Plot
from .inks import POSTERIOR, PRIOR
from .marks import Caption

_MOST_LABELLED, _MOST_SIDE_BY_SIDE, _MOST_NAMED = 4, 12, 3
_LITTLE = 0.005  # a share of the variance that three digits hardly show


def draw_bars(plot: Plot, directions: Sequence[Direction]) -> None:
    count = len(directions)
    places = np.arange(1.0, count + 1)
    before = np.array([direction.prior_variance for direction in directions])
    after = np.array([direction.posterior_variance for direction in directions])
    is_crowded = count > _MOST_SIDE_BY_SIDE
    shift, width = (0.0, 0.8) if is_crowded else (0.16, 0.3)
    marks: list[Mark] = [
        Bars(
            Ink(ink.colour, "square", "none"),
            np.column_stack([across, tops]),
            width,
            opacity=opacity,
            name=name,
        )
        for ink, across, tops, opacity, name in (
            (PRIOR, places - shift, before, 0.4 if is_crowded else 0.85, tr("Before")),
            (POSTERIOR, places + shift, after, 0.85, tr("After")),
        )
    ]
    top = min(float(before.max()), 1e300) or 1.0
    marks.append(Caption(Ink("muted"), np.array([[0.5, 0], [count + 0.5, 1.5 * top]])))
    if count <= _MOST_LABELLED:
        marks += [
            Caption(Ink("text"), np.array([[place, direction.prior_variance]]), _change(direction))
            for place, direction in zip(places, directions, strict=True)
        ]
    elif unobserved := _unobserved(directions):
        middle, faint = (unobserved[0] + unobserved[-1]) / 2 + 1, Ink("muted")
        marks.insert(0, Band(faint, (1, 0), middle, len(unobserved) / 2))
        marks.append(Caption(Ink("text"), np.array([[middle, top]]), tr("unobserved")))
    across = Axis(tr("direction, best observed first"), whole=True)
    if count <= 2:
        across = Axis(ticks=tuple((k + 1.0, direction.name()) for k, direction in enumerate(directions)))
    plot.draw(
        marks,
        across,
        Axis(tr("variance")),
        title=tr("What was learnt"),
        subject=count,
    )


def _unobserved(directions: Sequence[Direction]) -> list[int]:
    return [k for k, direction in enumerate(directions) if direction.kind == "unobserved"]


def _change(direction: Direction) -> str:
    if direction.kind != "observed":
        return tr("unobserved") if direction.kind == "unobserved" else tr("known already")
    if direction.learnt < _LITTLE:
        return tr("hardly observed")
    return f"{format_number(direction.prior_variance, 3)} → {format_number(direction.posterior_variance, 3)}"


def in_words(directions: Sequence[Direction]) -> str:
    """Names the directions that y leaves as they were, or else the one that it says least about."""
    unobserved = _unobserved(directions)
    observed = [direction for direction in directions if direction.kind == "observed"]
    if not unobserved and not observed:
        return tr("The prior fixes x already, so there is nothing to learn.")
    if not unobserved:
        least = observed[-1]
        share = f"{100 * least.learnt:.3g}%" if least.learnt >= 1e-4 else tr("under 0.01%")
        if len(directions) > 2:  # its weights would fill three lines
            return tr(
                "y says least about direction {number} (row {number} of W below), "
                "and removes {share} of its variance.",
                number=len(observed),
                share=share,
            )
        values = {"name": least.name(), "share": share}
        if len(observed) == 1:
            return tr("y removes {share} of the variance of {name}.", **values)
        return tr("y says least about {name}, and removes {share} of its variance.", **values)
    if len(unobserved) == 1:
        return tr("Unobserved: y says nothing about {name}.", name=directions[unobserved[0]].name())
    if len(unobserved) <= _MOST_NAMED:
        names = (directions[k].name() for k in unobserved)
        return "\n".join([tr("Unobserved: y says nothing about these directions."), *names])
    return tr(
        "Unobserved: y says nothing about {count} directions, which are rows {first} to {last} of W below.",
        count=len(unobserved),
        first=unobserved[0] + 1,
        last=unobserved[-1] + 1,
    )
