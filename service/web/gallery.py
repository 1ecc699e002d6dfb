"""Every component in both themes, for whoever changes the styles, and for the tests."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from domain.engine.fields import Allocation, Choice, Flag, Number, Text
from domain.engine.forms import Members
from domain.engine.real_dice import Handful
from domain.scenario import Seat, TrackSetUp
from projections.drawing.tracks import draw_track
from projections.views.game_view import CardView
from projections.views.phrases import words_for
from projections.views.story import Line
from scenarios.loading.loader import shipped_scenario
from service.api.callers import ADMIN_ONLY
from service.web.rendering import page

routes = APIRouter(dependencies=[ADMIN_ONLY])


@routes.get("/gallery")
def gallery() -> HTMLResponse:
    scenario = shipped_scenario("strait-crisis")
    side: Seat = scenario.seats[0]
    forms = [
        Members(what=Text("Words"), many=Number("A number", 0, 99), is_so=Flag("A switch")),
        Choice("One of a few", ["weak", "average", "strong"]),
        Allocation("Pools", {"air": "Air", "sea": "Sea"}, 7, "allocation"),
        Handful(2, 6).form(),
    ]
    tops = (6, 40, None)
    tracks = [TrackSetUp(id="track", name="A track", min=0, max=top) for top in tops]
    kinds = ("phase", "argument", "rating", "outcome", "table", "fact", "ruling", "note")
    lines = [
        Line(n=n, kind=kind, text=f"A line of kind {kind}", side=side.id, dice=((6, n % 6 + 1),))
        for n, kind in enumerate(kinds)
    ]
    card = CardView(id="a", deck="a", pile="a", name="A card", text="Its effect", audience=())
    return page(
        "gallery.html",
        words=words_for(scenario),
        drawn_tracks=[draw_track(track, 5, 3, side.colour) for track in tracks],
        lines=lines,
        sample_card=card,
        setup={"forms": [form.schema() for form in forms]},
    )
