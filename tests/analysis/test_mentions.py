"""A name is found in a text however it was spelt there."""

import pytest

from projections.reports.mentions import Mentions


@pytest.mark.parametrize(
    ("name", "typed", "shown"),
    [
        ("İlker Işık", "Ask İlker, or ISIK", "Ask X, or X"),
        ("王伟", "告诉王伟撤退", "告诉X撤退"),
        ("ann ames", "Ann and Ames annex it", "X and X annex it"),
        ("Sean O'Brien", "O’Brien", "X"),
        ("José Núñez", "Jose Nunez, or Jose\u0301", "X, or X"),
        ("Minh Do", "Do as you do", "X as you do"),
        ("Ann Ames", "Ann_Ames_plan.pdf", "X_plan.pdf"),
        ("Jan van Dijk", "Dijk has a van", "X has a van"),
        ("12", "Send 12 ships", "Send 12 ships"),
        ("Participant 12", "Participant 12 sends 12 ships", "X sends 12 ships"),
    ],
)
def test_a_name_is_replaced_and_nothing_else(name, typed, shown):
    assert Mentions({name: "X"}, roles=(), words=()).replaced_in(typed) == shown
