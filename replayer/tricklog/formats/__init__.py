"""Files in and out. Every reader yields records and nothing else, and none knows a rule."""
