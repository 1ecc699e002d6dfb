import pytest

from domain import events as e
from domain.engine.inherited_draws import InheritedDraws
from domain.errors import Illegal, NotFound
from domain.secrecy import Viewer
from service.games.new_games import Terms
from tests.service.hosting import audit_of, events_of, new_game, send, umpire

pytestmark = pytest.mark.both_databases


def rolls(app, game):
    """Each die by its stream and place in it."""
    rolled = (event.data for event in events_of(app, game) if event.type == "DiceRolled")
    return {
        (r.stream, r.first + i): (face, r.seed) for r in rolled for i, face in enumerate(r.faces)
    }


def first_roll(app, game):
    return next(event.n for event in events_of(app, game) if event.type == "DiceRolled")


def branch(app, game, at, dice="fresh", seed=2, **terms):
    return app.new_games.branch(umpire(app, game), at, dice, Terms(seed=seed, **terms))


def test_a_branch_shares_its_prefix_and_leaves_a_finished_parent_untouched(app):
    game = new_game(app, finish=True)
    before = list(app.reading.record(game, Viewer("auditor")))
    child = branch(app, game, 300, finish=True)
    lines = list(app.reading.record(child.id, Viewer("auditor")))
    assert lines[1 : child.at + 1] == before[1 : child.at + 1]
    assert events_of(app, child.id)[child.at].data.parent == game
    assert list(app.reading.record(game, Viewer("auditor"))) == before
    assert audit_of(app, child.id).verdict == "verified"


def test_a_branch_can_start_at_a_roll_in_the_middle_of_a_command(app):
    game = new_game(app, finish=True)
    roll = first_roll(app, game)
    child = branch(app, game, roll - 1, finish=True)
    assert child.at == roll - 1
    assert [event.type for event in events_of(app, child.id)[roll - 1 : roll + 1]] == [
        "GameBranched",
        "DiceRolled",
    ]
    assert audit_of(app, child.id).verdict == "verified"


def test_a_branch_learns_none_of_its_live_parents_later_dice_by_branching_again(app):
    game = new_game(app)
    send(app, game, type="autoplay", answers=20)
    known, child = rolls(app, game), branch(app, game, app.reading.version(game))
    send(app, game, type="autoplay", answers=40)
    assert known.keys() < rolls(app, game).keys()

    again = branch(app, child.id, first_roll(app, game) - 1, "same", finish=True)
    from_the_parents_seed = {die for die, (_, seed) in rolls(app, again.id).items() if seed == 1}
    assert again.parent == game
    assert set() < from_the_parents_seed <= known.keys()
    notice = events_of(app, game)[-1].data
    assert (notice.branch, notice.through) == (again.id, child.id)
    send(app, game, type="end", reason="Time")
    assert {audit_of(app, each).verdict for each in (game, again.id)} == {"verified"}


def test_any_other_event_moves_back_to_the_nearest_point(app):
    game = new_game(app, finish=True)
    made = next(event for event in events_of(app, game) if event.type == "ArgumentMade")
    assert branch(app, game, made.n).at == made.cause - 1
    ended = events_of(app, game)[-1]
    assert branch(app, game, ended.n).at == ended.cause - 1
    with pytest.raises(Illegal, match="not started"):
        branch(app, game, 5)
    with pytest.raises(NotFound):
        branch(app, game, ended.n + 1)


def test_fresh_dice_use_only_the_new_seed(app):
    game = new_game(app, finish=True)
    child = branch(app, game, first_roll(app, game) - 1, finish=True)
    assert {seed for _, seed in rolls(app, child.id).values()} == {child.at + 1}


def test_same_dice_repeat_what_the_parent_drew_and_never_show_its_future(app):
    game = new_game(app)
    send(app, game, type="autoplay", answers=45)
    drawn = rolls(app, game)
    child = branch(app, game, first_roll(app, game) - 1, "same", finish=True)
    repeated = {slot: die for slot, die in rolls(app, child.id).items() if die[1] == 1}
    assert len(repeated) >= 4
    assert repeated == {slot: drawn[slot] for slot in rolls(app, child.id) if slot in drawn}

    assert audit_of(app, child.id).verdict == "incomplete"
    send(app, game, type="end", reason="Now its seed can be opened")
    assert audit_of(app, child.id).verdict == "verified"


def test_same_dice_are_listed_in_several_events_as_the_parent_goes_on(app, monkeypatch):
    for module in ("domain.engine.history", "service.store.draws"):
        monkeypatch.setattr(f"{module}.ITEMS_PER_EVENT", 3)
    game, children = new_game(app), []
    for _ in range(3):
        send(app, game, type="autoplay", answers=25)
        children.append((branch(app, game, first_roll(app, game) - 1, "same").id, rolls(app, game)))
    children.append(
        (branch(app, children[1][0], first_roll(app, game) - 1, "same").id, children[1][1])
    )

    for child, drawn in children:
        listed = [event.data for event in events_of(app, child) if event.type == "DiceInherited"]
        inherited = InheritedDraws(listed)
        assert {die for die in rolls(app, game) if inherited.find(*die)} == drawn.keys()
    assert len(listed) > 1


def test_same_dice_repeat_faces_that_were_entered(app):
    game = new_game(app)
    send(app, game, type="dice", source="table", once=True)
    while (prompt := app.reading.view(game, Viewer("umpire")).prompts[0]).kind != "roll":
        at = send(app, game, type="autoplay", answers=1).events[0].n - 1
    send(app, game, type="answer", prompt=prompt.id, value=[6])
    send(app, game, type="end", reason="Done")

    child = branch(app, game, at, "same").id
    send(app, child, type="dice", source="seed")
    send(app, child, type="autoplay", answers=10_000)
    assert rolls(app, child)[f"turn-1/{prompt.seat}/roll-off", 0] == (6, None)
    assert audit_of(app, child).verdict == "verified"


def test_branches_of_branches(app):
    game = new_game(app, finish=True)
    child = branch(app, game, 200, "same", finish=True)
    grandchild = branch(app, child.id, 400, "same", finish=True)
    cousin = branch(app, grandchild.id, 100, finish=True)
    assert (child.parent, grandchild.parent, cousin.parent) == (game, child.id, game)
    assert [audit_of(app, each.id).verdict for each in (grandchild, cousin)] == ["verified"] * 2


def test_a_branch_can_retract_into_its_prefix(app):
    game = new_game(app, finish=True)
    child = branch(app, game, 400).id
    [retracted] = [
        event.data
        for event in send(app, child, type="retract", to=100, reason="Earlier still").events
        if isinstance(event.data, e.Retracted)
    ]
    assert retracted.to <= 100
    send(app, child, type="autoplay", answers=10_000)
    assert audit_of(app, child).verdict == "verified"
