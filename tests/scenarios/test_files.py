import shutil

import pytest

from domain.errors import Malformed
from scenarios.formats.files import File, read_yaml
from scenarios.loading.loader import SHIPPED, customised, read_scenario, shipped_scenario


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(SHIPPED / "waterloo", tmp_path / "mine")
    return tmp_path / "mine/scenario.yaml"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_scenario_saved_on_windows_reads_the_same(copy, encoding):
    copy.write_bytes(copy.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert read_scenario(copy) == shipped_scenario("waterloo")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Batalion Saperów", "Flotylla Okrętów Świnoujście", "Łużycka Brygada"]),
        ("cp1250", ["Těžká brigáda Přáslavice", "Žatecký prapor"]),
        ("cp1251", ["Береговая охрана", "Отдельный батальон связи"]),
        ("cp1252", ["Jägerbataillon Süd", "Küstenwache"]),
        ("cp1252", ["Légion étrangère", "Régiment de chasseurs"]),
        ("cp1252", ["The “Old Guard”", "Hired for £5 – they’re cheap"]),
        ("cp1253", ["Πρώτη ταξιαρχία", "Ακτοφυλακή"]),
        ("utf-8", ["Guard"] * 40_000 + ["Côte ✓"]),
    ],
    ids=range(8),
)
def test_names_read_as_they_were_written(encoding, names):
    text = "Side;Unit\r\n" + "".join(f"Blue;{name}\r\n" for name in names)
    assert File("forces.csv", text.encode(encoding)).text() == text


def test_a_picture_is_not_text():
    with pytest.raises(Malformed, match=r"map\.png is not text"):
        File("map.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))).text()


def test_text_stays_the_text_that_was_meant(tmp_path):
    (tmp_path / "f").write_text("[NO, on, 0101, 1:1, 1815-06-18, 1.5, '7', 7, +2, TRUE, null]")
    texts = ["NO", "on", "0101", "1:1", "1815-06-18", "1.5", "7"]
    assert read_yaml(tmp_path / "f").data == [*texts, 7, 2, True, None]


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}x]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: 1\na: 2", "line 2: The key 'a' is given twice"),
        ("a:\n\tb: 1", "spaces, not tabs"),
        (BOMB, "counting its aliases"),
        ("&a [*a]", "No finished anchor"),
        ("[" * 5000, "nest"),
        ("# Nothing", "empty"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "f").write_text(text)
    with pytest.raises(Malformed, match=cause):
        read_yaml(tmp_path / "f")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("place: rossomme", "place: rossome", "Did you mean 'rossomme'"),
        ("critical_distance: 800", "critical_distance: far", "rules.critical_distance"),
        ("umpire_notes:", "umpires_notes:", "not known"),
        ("ruleset: engle", "ruleset: engel", "Did you mean 'engle'"),
        ("[map.yaml]", "[../map.yaml]", "inside the scenario's folder"),
    ],
)
def test_a_mistake_is_reported_with_its_line(copy, right, wrong, cause):
    text = copy.read_text("utf-8")
    copy.write_text(text.replace(right, wrong), "utf-8")
    line = text[: text.index(right)].count("\n") + 1
    with pytest.raises(Malformed, match=f"scenario.yaml, line {line}: .*{cause}"):
        read_scenario(copy)


def test_options_change_only_what_they_name():
    changed = customised(shipped_scenario("waterloo"), {"house": {"movement": "none"}})
    assert changed.rules["house"]["movement"] == "none"
    assert changed.rules["house"]["first_to_argue"] == "rotates"
    with pytest.raises(Malformed, match=r"rules\.house\.movement"):
        customised(changed, {"house": {"movement": "flying"}})
