"""Why a written score is wrong, and what that does to the result."""
