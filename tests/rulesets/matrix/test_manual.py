import re
from pathlib import Path

from domain.rulesets.matrix.options import Options
from scenarios.loading.loader import read_scenario
from tests.tabletop import Tabletop

PAGE = (Path(__file__).parents[3] / "docs/rules/matrix.md").read_text(encoding="utf-8")


def test_the_manuals_scenario_plays(tmp_path):
    file = tmp_path / "dam.yaml"
    file.write_text(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8")
    Tabletop(read_scenario(file)).autoplay().assert_verifies()


def test_the_manual_lists_every_option():
    assert [key for key in Options.model_fields if f"| `{key}` |" not in PAGE] == []
