"""Gausslab: see Gaussians. The library is `gausslab.model`; `gausslab.app.show` opens the window."""

import os

_here = os.path.dirname(__file__)
if not os.path.isdir(os.path.join(_here, "model")):  # Git on Windows checks symlinks out as files
    __path__.append(os.path.dirname(_here))
