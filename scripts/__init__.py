"""Maintenance scripts, run from the checkout as `python -m scripts.NAME`."""
