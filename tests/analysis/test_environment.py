import pytest
from pettingzoo.test import api_test

from domain.errors import Refusal
from scenarios.loading.loader import shipped_ids
from service.agents.environment import Environment


@pytest.mark.filterwarnings("ignore::UserWarning")  # It prefers agents named like `player_0`.
@pytest.mark.parametrize("scenario", shipped_ids())
def test_pettingzoo_accepts_the_environment(scenario):
    api_test(Environment(scenario), num_cycles=3)


def test_an_agents_game_is_an_ordinary_record(whitecell):
    env = Environment("strait-crisis")
    env.reset(seed=5)
    with pytest.raises(Refusal):
        env.answer({"action": ""})
    env.answer({"action": "Norvane does something that no bot would"})
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], is_over, _, _ = env.last()
        env.step(None if is_over else 0)

    game = env.save()
    stored = whitecell("show", game, "--json").json
    assert stored["ended"]
    assert env.view("union")["tracks"] == stored["tracks"]
    assert [seat for seat in rewards if rewards[seat] == 1] == list(
        filter(None, [stored["winner"]])
    )
    assert whitecell("verify", game).status == 0
