import orjson

from domain import embedding
from domain.fixes import REVISION
from scenarios.loading.loader import shipped_scenario


def test_a_large_scenario_is_split_into_small_parts_that_merge_again():
    scenario = shipped_scenario("waterloo").as_data()
    scenario["pieces"] = [{"id": f"p{n}", "kind": "x", "name": "n" * 200} for n in range(5000)]
    scenario["rules"] |= {"picture": {"data": "A" * 3_000_000}}
    parts = [part for part, _ in embedding.split(scenario, REVISION)]
    assert max(len(orjson.dumps(part.content)) for part in parts) <= embedding.PART_BYTES
    assert embedding.merge(parts) == scenario
