"""The screens that wait for keys: the recorder and the replay."""
