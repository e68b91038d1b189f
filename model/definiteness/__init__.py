"""Whether a matrix is a valid covariance, why not, and how to mend it."""

from .diagnosis import Diagnosis, diagnose, require_covariance
from .unit_form import Verdict

__all__ = ["Diagnosis", "Verdict", "diagnose", "require_covariance"]
