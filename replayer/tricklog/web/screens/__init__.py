"""A file for each screen. Each turns a request into a call below, and the answer into a page."""
