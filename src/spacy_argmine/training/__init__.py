"""Train, calibrate and export: a thin layer over spaCy's own loop, behind `argmine train`."""
