"""Timings against a real server. Run one with `.venv/bin/python -m benchmarks.<name>`."""
