"""The parts of `bench_accuracy.py`."""
