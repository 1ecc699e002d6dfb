"""The table stays the same size, however long a game runs."""

from domain import events as e
from domain.table import Table
from domain.table_fold import fold_table


def test_older_arguments_are_kept_in_brief_and_then_not_at_all():
    table = Table()
    for n in range(1, 131):
        made = e.ArgumentMade(seat="blue", action=f"Plan {n}", reasons=("It is time",))
        settled = e.ArgumentSettled(argument=n, outcome="success", succeeded=True)
        for payload in (made, settled):
            table = fold_table(table, e.Event(n, payload, "all", n))

    assert [each.action for each in table.settled] == [f"Plan {n}" for n in range(31, 131)]
    assert [each.id for each in table.settled if each.reasons] == list(range(121, 131))
