"""Measurements of strength and speed. Run each with `python3 run.py python -m benchmarks.<name>`."""
