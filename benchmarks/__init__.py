"""Timings against a real server. Run them with `.venv/bin/python -m benchmarks`."""
