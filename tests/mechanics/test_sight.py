from domain.mechanics.sight import Area, Terrain

BLOCK = ((100, 0), (200, 0), (200, 100), (100, 100))


def test_sight_goes_a_little_way_into_a_wood():
    wood = Terrain((Area("woods", BLOCK, depth=40),))
    assert [wood.is_clear((0, 50), (x, 50)) for x in (140, 141, 300)] == [True, False, False]
    assert wood.is_clear((0, 150), (300, 150))


def test_a_hill_hides_what_is_behind_it_but_not_from_those_on_it():
    hill = Terrain((Area("hill", BLOCK, is_high=True),))
    assert not hill.is_clear((0, 50), (300, 50))
    assert hill.is_clear((110, 50), (300, 50))
    assert hill.is_clear((300, 50), (110, 50))


def test_rough_ground_is_crossed_but_hides_nothing():
    rough = Terrain((Area("rough", BLOCK),))
    assert rough.is_clear((0, 50), (300, 50))
    assert rough.kinds_along((0, 50), (300, 50)) == ["rough"]
    assert (rough.kinds_at((150, 50)), rough.kinds_at((50, 50))) == (["rough"], [])
