"""The self-play that learns the weights in replayer/tricklog/advice/weights."""
