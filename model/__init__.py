"""The mathematics of Gausslab: NumPy and SciPy only, with no Qt and no disk."""
