from tricklog.replay.report import Tally
from tricklog.replay.scene import Scene


def check_claim(scene: Scene) -> None:
    """Claims wait for the solver."""


def with_correction(scene: Scene, tally: Tally) -> Tally:
    """Until the solver supplies correct play, such a hand's score is not judged."""
    return tally
