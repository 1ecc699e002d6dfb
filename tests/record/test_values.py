"""The values that an event may hold."""

import pytest

from domain.values import plain


def nested(depth):
    return [nested(depth - 1)] if depth else 1


@pytest.mark.parametrize(
    "value", [0.0, 1e22, {"a": [1.5]}, [float("nan")], 2**53, ["\0"], {1: 2}, nested(33), b""]
)
def test_what_not_every_reader_would_read_alike_is_refused(value):
    with pytest.raises(ValueError, match=r"whole|within|NUL|recorded|nest"):
        plain(value)


@pytest.mark.parametrize("value", [0, "", None, ["1.5", "2e3]"], nested(32), [[1]] * 100])
def test_anything_else_is_kept_as_it_is(value):
    assert plain(value) == value


def test_keys_are_sorted_and_tuples_become_lists():
    assert str(plain({"b": (), "a": (1,)})) == "{'a': [1], 'b': []}"
