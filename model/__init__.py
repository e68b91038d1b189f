"""The mathematics of Gausslab: NumPy and SciPy only, with no Qt and no disk."""

from .covariance import Covariance
from .definiteness import Diagnosis, Repair, diagnose, repair, valid_ranges
from .directions import Direction
from .dragging import AxisHandle, axis_handles, drag_axis, drag_mean, drag_rim
from .errors import Cancelled, InputError
from .experiment import ErrorCurve, ErrorCurves, mse_against_snr
from .fusion import Conflict, Fusion, fuse
from .gaussian import Gaussian
from .kronecker import MatrixNormal, nearest_kronecker
from .linear_model import LinearModel, lmmse
from .matrix_text import format_matrix, parse_matrix
from .plane import Ellipse, Plane, contour_radius
from .qam import QAM_ORDERS, Constellation, Equalised, QamResult, qam_experiment
from .sections import Band, Section, densities_along_segment, reading_band
from .solver import Contradiction
from .stability import Evaluation, ScalarForms, scalar_forms

__all__ = [
    "QAM_ORDERS",
    "AxisHandle",
    "Band",
    "Cancelled",
    "Conflict",
    "Constellation",
    "Contradiction",
    "Covariance",
    "Diagnosis",
    "Direction",
    "Ellipse",
    "Equalised",
    "ErrorCurve",
    "ErrorCurves",
    "Evaluation",
    "Fusion",
    "Gaussian",
    "InputError",
    "LinearModel",
    "MatrixNormal",
    "Plane",
    "QamResult",
    "Repair",
    "ScalarForms",
    "Section",
    "axis_handles",
    "contour_radius",
    "densities_along_segment",
    "diagnose",
    "drag_axis",
    "drag_mean",
    "drag_rim",
    "format_matrix",
    "fuse",
    "lmmse",
    "mse_against_snr",
    "nearest_kronecker",
    "parse_matrix",
    "qam_experiment",
    "reading_band",
    "repair",
    "scalar_forms",
    "valid_ranges",
]
