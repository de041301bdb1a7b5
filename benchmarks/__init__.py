"""The figures in docs/figures.md. Run `python -m benchmarks` from the project's root."""
