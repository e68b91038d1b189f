"""Whether a matrix is a valid covariance, why not, and how to mend it."""

from .arguments import MAX_DECIMALS
from .contradiction import Combination
from .diagnosis import Diagnosis, diagnose, require_covariance, valid_ranges
from .locks import LockConflict
from .mending import repair, repair_entry
from .ranges import EntryRange
from .result import Repair
from .rounding import Rounding
from .suspects import Suspect, Suspects
from .symmetry import make_hermitian
from .unit_form import Verdict
from .wording import describe_combination, describe_range, entry_name, variable_list, variable_name

__all__ = [
    "MAX_DECIMALS",
    "Combination",
    "Diagnosis",
    "EntryRange",
    "LockConflict",
    "Repair",
    "Rounding",
    "Suspect",
    "Suspects",
    "Verdict",
    "describe_combination",
    "describe_range",
    "diagnose",
    "entry_name",
    "make_hermitian",
    "repair",
    "repair_entry",
    "require_covariance",
    "valid_ranges",
    "variable_list",
    "variable_name",
]
