"""Grids of training runs and their reports, behind `argmine experiment`."""
