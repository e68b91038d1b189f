"""The matrix normal distribution and its Kronecker covariance."""
