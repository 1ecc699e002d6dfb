"""Whether a finding holds when the bots play more cautiously, or more boldly."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from domain.values import Model
from projections.reports.estimates import Estimate

Holds = Literal["holds", "fails", "unclear"]

HOLDS: dict[Holds, str] = {
    "holds": "holds in every style",
    "fails": "does not hold in every style",
    "unclear": "is not clear in every style",
}


class AcrossStyles(Model):
    side: str = Field(description="Whom the finding is about")
    runs: int = Field(description="In each of the other styles")
    figures: dict[str, Estimate] = Field(description="By the style in which every player played")
    verdict: Holds


def across_styles(side: str, runs: int, figures: Mapping[str, Estimate]) -> AcrossStyles:
    """The finding is the sign of the standard style's figure: a lead, or a change."""
    sign = 1 if figures["standard"].value >= 0 else -1
    signs = {(each.low > 0) - (each.high < 0) for each in figures.values()}
    verdict: Holds = "holds" if signs == {sign} else "fails" if -sign in signs else "unclear"
    return AcrossStyles(side=side, runs=runs, figures=dict(figures), verdict=verdict)
