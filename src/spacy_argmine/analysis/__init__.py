"""What `argmine analyze` is made of. It has no public names: in Python, use `nlp.pipe`.

Inputs become documents (`_inputs`), which wait on disk (`_spool`) while a run (`_run`) sends each
distinct text through the pipeline, here (`_pipeline`) or on Ray (`_ray`). `_output` writes them.
"""
