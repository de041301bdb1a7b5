"""The server's own files, in the folder's .tricklog/. None of them holds a result."""
