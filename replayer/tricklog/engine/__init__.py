"""The rules of both games. It is the one place that knows a rule, and it knows no format."""
