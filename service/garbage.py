import gc

_YOUNG_OBJECTS = 20_000


def collect_less_often() -> None:
    """A state is many small tuples with no cycles, which Python would otherwise keep searching."""
    gc.set_threshold(_YOUNG_OBJECTS)
