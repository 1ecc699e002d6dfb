import gc

_YOUNG_OBJECTS = 20_000


def collect_less_often() -> None:
    """A state is many small tuples with no cycles, which Python would otherwise keep searching."""
    gc.set_threshold(_YOUNG_OBJECTS)


def keep_what_is_loaded() -> None:
    """The program itself is most of the heap, and searching it would stall every game at once."""
    gc.collect()
    gc.freeze()
