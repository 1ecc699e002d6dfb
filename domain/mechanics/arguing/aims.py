"""The results that any matrix argument can aim for."""

from collections.abc import Callable

from domain.engine.board_fields import PieceChoice, any_place
from domain.engine.fields import Choice, Text
from domain.engine.forms import Many, Members
from domain.mechanics.arguing import tokens
from domain.mechanics.arguing.injects import bring_about
from domain.mechanics.arguing.members import seen_by, track_name
from domain.mechanics.arguing.options import MOST_STAGES, Game
from domain.mechanics.arguing.variant import Aim, AimForm, Verdict, target_of
from domain.seats import ALL, OBSERVER
from domain.table import Argument, Piece

START_PROJECT = "start-project"
KEYWORD_LENGTH = 40


def _bonus_form(game: Game, seat: str, kind: str) -> AimForm:
    return Members("Gain a spendable bonus", keyword=Text("Keyword", "Naval", KEYWORD_LENGTH))


async def _gain_bonuses(game: Game, argument: Argument, verdict: Verdict) -> None:
    """One for a success, two for a major success, and three for an overwhelming one."""
    keyword = target_of(argument)["keyword"]
    earned = {"keyword": keyword, "count": verdict.degree, "band": verdict.band}
    game.explain("gain-bonus", "gained", earned, seat=argument.seat, argument=argument.id)
    tokens.gain_bonuses(game, argument.seat, keyword, verdict.degree)


def track_aim(label: str, sign: int, off_limits: tuple[str, ...] = ()) -> Aim:
    def form(game: Game, seat: str, kind: str) -> AimForm:
        public = (name for name, track in game.table.tracks.items() if track.audience == ALL)
        tracks = {track: track_name(game, track) for track in public if track not in off_limits}
        return Members(label, track=Choice("Track", tracks)) if tracks else "There is no track."

    def is_a_modifier(game: Game, argument: Argument) -> bool:
        return target_of(argument)["track"] in game.rules.modifier_tracks

    async def shift(game: Game, argument: Argument, verdict: Verdict) -> None:
        rule = "modifier-track" if is_a_modifier(game, argument) else "aim"
        game.adjust(target_of(argument)["track"], sign * game.rules.house.track_step, rule)

    return Aim("aim", form, shift, is_a_modifier)


def move_form(game: Game, seat: str, may_move: Callable[[Piece], bool]) -> AimForm:
    # The aim is public, so a hidden piece is named in the argument's unseen part instead.
    own = (
        piece for piece in game.table.pieces_of(seat) if piece.audience == ALL and may_move(piece)
    )
    movable = PieceChoice("Piece", (p for p in own if p.kind not in tokens.TOKENS), rule="aim")
    if not movable.options:
        return "You have no piece to move."
    pieces = Many("Pieces", movable, least=1, distinct=True)
    return Members(
        "Move pieces", pieces=pieces, to=any_place("To", game.board, but=game.rules.token_box)
    )


async def move_pieces(game: Game, argument: Argument, verdict: Verdict) -> None:
    target = target_of(argument)
    for piece in target["pieces"]:
        if piece in game.table.pieces:
            game.move(piece, target["to"])


def _start_form(game: Game, seat: str, kind: str) -> AimForm:
    name = Text("Project, or layers of protection", "A deep-water quay", 80)
    return Members("Start a big project", name=name)


async def _start_project(game: Game, argument: Argument, verdict: Verdict) -> None:
    name, stages = target_of(argument)["name"], verdict.stages or MOST_STAGES
    project = tokens.gain(game, argument.seat, tokens.PROJECT, name, stages=stages)
    _work_on(game, argument, project, +1)


def _token_aim(
    label: str,
    rule: str,
    suits: Callable[[Piece], bool],
    act: Callable[[Game, Argument, str], None],
) -> Aim:
    def form(game: Game, seat: str, kind: str) -> AimForm:
        suitable = [p for p in seen_by(OBSERVER, game.table.pieces.values()) if suits(p)]
        if not suitable:
            return "There is nothing on the table for that."
        return Members(label, piece=Choice("Which?", {p.id: p.label for p in suitable}, rule=rule))

    async def achieve(game: Game, argument: Argument, verdict: Verdict) -> None:
        piece = game.table.pieces.get(target_of(argument)["piece"])
        if piece and suits(piece):
            act(game, argument, piece.id)

    return Aim(rule, form, achieve)


def _work_on(game: Game, argument: Argument, project: str, by: int) -> None:
    stage = game.table.pieces[project].number("stage") + by
    game.change(project, traits={"stage": stage})
    left = tokens.stages_left(game.table.pieces[project])
    outcome = "set-back" if by < 0 else "advanced" if left > 0 else "finished"
    game.explain("big-project", outcome, {"piece": project, "left": left}, argument=argument.id)
    finished = game.table.marker("projects-finished", [])
    # Repairing a project that was set back doesn't pay out again.
    if outcome == "finished" and project in game.rules.projects and project not in finished:
        game.mark("projects-finished", [*finished, project])
        bring_about(game, game.rules.projects[project], "big-project")


AIMS = {
    "bonus": Aim("gain-bonus", _bonus_form, _gain_bonuses),
    "raise": track_aim("Raise a track", +1),
    "lower": track_aim("Lower a track", -1),
    "move": Aim("aim", lambda game, seat, kind: move_form(game, seat, lambda _: True), move_pieces),
    START_PROJECT: Aim("big-project", _start_form, _start_project),
    "advance-project": _token_aim(
        "Advance a big project",
        "big-project",
        lambda piece: piece.kind == tokens.PROJECT and tokens.stages_left(piece) > 0,
        lambda game, argument, project: _work_on(game, argument, project, +1),
    ),
    "set-back-project": _token_aim(
        "Set back a big project",
        "big-project",
        lambda piece: piece.kind == tokens.PROJECT and piece.number("stage") > 0,
        lambda game, argument, project: _work_on(game, argument, project, -1),
    ),
    "remove-modifier": _token_aim(
        "Remove a standing modifier",
        "standing-modifier",
        lambda piece: piece.kind == tokens.STANDING_MODIFIER,
        lambda game, argument, modifier: game.remove(modifier, "lifted"),
    ),
}
