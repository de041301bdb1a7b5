"""The public Python API: a front end, like the command line. docs/python.md describes it."""
