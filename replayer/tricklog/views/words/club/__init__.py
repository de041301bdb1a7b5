"""The sentences of an event, a season and an archive, and the plain names of the choices on a screen."""
