"""All that the desk or a command can do to an event or a season. writer.py is the one way that any of it is saved."""
