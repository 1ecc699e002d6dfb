from concurrent.futures import ThreadPoolExecutor

import pytest
from eventsourcing.persistence import IntegrityError, OperationalError

from domain.record.dice import chosen_seed
from domain.scenario import TrackSetUp
from domain.secrecy import Viewer
from scenarios.loading.loader import shipped_scenario
from service.application import Whitecell
from service.errors import Damaged, Unavailable
from service.games.new_games import Terms
from service.games.reading import Moment
from service.store.database import Database
from tests.service.behind_the_scenes import REFUSED, failing_writes, read_models, sql, tamper
from tests.service.hosting import analyst, audit_of, events_of, new_game, send, umpire

pytestmark = pytest.mark.both_databases(always=True)

UMPIRE = Viewer("umpire")


def with_tracks():
    tracks = (
        TrackSetUp(id="morale", name="Morale", start=5),
        TrackSetUp(id="powder", name="Powder", start=3, seen_by=("french",)),
    )
    data = shipped_scenario("waterloo").as_data() | {"tracks": [t.as_data() for t in tracks]}
    return type(shipped_scenario("waterloo")).model_validate(data)


def adjust(app, game, track, by):
    effects = [{"track": {"track": track, "by": by}}]
    return send(app, game, type="ruling", reason="So", effects=effects).version


def test_tokens_and_seeds_cannot_be_read_from_the_database(app, settings):
    opened = app.new_games.create(shipped_scenario("waterloo"), "seed", Terms(seed=1))
    stored = b"".join(state for (state,) in sql(settings, "SELECT state FROM stored_events"))
    assert opened.id.encode() in stored
    secrets = [
        chosen_seed(1),
        chosen_seed(1).hex().encode(),
        *map(str.encode, opened.tokens.values()),
    ]
    assert [secret for secret in secrets if secret in stored] == []
    assert settings.key_file.stat().st_mode & 0o077 == 0


def test_a_failed_write_stores_nothing_and_play_goes_on(app, settings):
    game = new_game(app)
    before = app.reading.view(game, UMPIRE)
    with failing_writes(settings), pytest.raises(Unavailable):
        send(app, game, "key", type="autoplay", answers=9)
    assert app.reading.view(game, UMPIRE) == before
    send(app, game, "key", type="autoplay", answers=10_000)
    assert audit_of(app, game).verdict == "verified"


@pytest.mark.parametrize("error", [IntegrityError, OperationalError])
def test_a_write_whose_reply_is_lost_is_not_made_twice(app, monkeypatch, error):
    game, save = new_game(app), Database.put

    def save_and_fail(*rows):
        save(*rows)
        raise error

    monkeypatch.setattr(Database, "put", save_and_fail)
    send(app, game, type="note", text="Once")
    assert [event.type for event in events_of(app, game)].count("NoteMade") == 1


def test_two_processes_share_a_game(app, settings):
    game = new_game(app)
    with Whitecell(settings) as other:
        for _ in range(5):
            send(app, game, type="autoplay", answers=3)
            send(other, game, type="autoplay", answers=3)
        assert other.games() == app.games()
    send(app, game, type="end", reason="Done")
    assert audit_of(app, game).verdict == "verified"


def test_the_table_refuses_edits(app, settings):
    new_game(app)
    for edit in ("UPDATE stored_events SET topic = 'x'", "DELETE FROM stored_events"):
        with pytest.raises(REFUSED, match="never"):
            sql(settings, edit)


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE stored_events SET state = {omega} WHERE topic = 'NoteMade'",
        "UPDATE stored_events SET state = 'nonsense' WHERE topic = 'NoteMade'",
        "DELETE FROM stored_events WHERE topic = 'NoteMade'",
    ],
)
def test_an_edited_game_is_neither_played_on_nor_exported(app, settings, edit):
    game, other = new_game(app), new_game(app)
    send(app, game, type="note", text="Alpha")
    [(line,)] = sql(settings, "SELECT state FROM stored_events WHERE topic = 'NoteMade'")
    tamper(settings, edit.format(omega=f"'{line.decode().replace('Alpha', 'Omega')}'"))
    with Whitecell(settings) as restarted:
        with pytest.raises(Damaged):
            send(restarted, game, type="note", text="Beta")
        with pytest.raises(Damaged):
            restarted.reading.record(game, UMPIRE)
        assert other in [each.id for each in restarted.games()]


def test_verify_names_the_stored_game_and_the_event_that_were_edited(app, settings, whitecell):
    game, other = new_game(app), new_game(app, finish=True)
    n = send(app, game, type="note", text="Alpha").version
    send(app, game, type="autoplay", answers=10_000)
    assert whitecell("verify", "--all").status == 0
    there = f"WHERE originator_id = '{game}' AND originator_version = {n}"
    [(line,)] = sql(settings, f"SELECT state FROM stored_events {there}")
    omega = line.decode().replace("Alpha", "Omega")
    tamper(settings, f"UPDATE stored_events SET state = '{omega}' {there}")

    assert whitecell("verify", game, "--json").json["first_bad_event"] == n
    verdicts = whitecell("verify", "--all", "--json").json["games"]
    assert {each["game"]: each["verdict"] for each in verdicts} == {
        game: "failed",
        other: "verified",
    }
    found = whitecell("search", "argues", "--json").json
    assert ({hit["game"] for hit in found["hits"]}, found["damaged"]) == ({other}, [game])
    with Whitecell(settings) as restarted, pytest.raises(Damaged):
        restarted.new_games.branch(analyst(restarted, game), 400, "fresh", Terms())


@pytest.mark.parametrize(
    "loss", ["DELETE FROM stored_snapshots", "UPDATE stored_snapshots SET state = 'nonsense'"]
)
def test_snapshots_are_disposable(app, settings, loss):
    game = new_game(app)
    send(app, game, type="autoplay", answers=90)
    send(app, game, type="retract", to=300, reason="Back")
    last = send(app, game, type="autoplay", answers=20).version
    moments = [Moment(at=n) for n in (*range(0, last, 97), last)]
    views = [app.reading.view(game, UMPIRE, moment) for moment in moments]
    assert sql(settings, "SELECT count(*) FROM stored_snapshots")[0][0] >= 3
    sql(settings, loss)
    with Whitecell(settings) as restarted:
        assert [restarted.reading.view(game, UMPIRE, moment) for moment in moments] == views


def test_a_missing_or_different_key_is_refused(app, settings):
    settings.key_file.write_text("ab" * 32)
    with pytest.raises(Damaged, match="not the key"):
        Whitecell(settings)
    settings.key_file.unlink()
    with pytest.raises(Damaged, match="missing"):
        Whitecell(settings)
    assert not settings.key_file.exists()


def test_track_history_follows_retractions_branches_and_audiences(app):
    def values(game, seat="umpire"):
        history = app.reading.tracks(game, Viewer(seat), None)
        return {track: [each.value for each in history[track]] for track in history}

    game = new_game(app, with_tracks())
    send(app, game, type="autoplay", answers=1)
    kept = adjust(app, game, "morale", 1)
    regretted = adjust(app, game, "morale", 10)
    send(app, game, type="retract", to=kept, reason="Too much")
    adjust(app, game, "powder", -1)
    assert values(game) == {"morale": [5, 6], "powder": [3, 2]}
    assert values(game, "allies") == {"morale": [5, 6]}

    child = app.new_games.branch(umpire(app, game), regretted, "fresh", Terms()).id
    adjust(app, child, "morale", 1)
    assert values(child) == {"morale": [5, 6, 16, 17], "powder": [3]}
    send(app, game, type="retract", to=regretted, reason="It was right after all")
    assert values(game) == {"morale": [5, 6, 16], "powder": [3]}


def test_the_read_models_agree_with_replay_and_are_rebuilt_the_same(app, settings):
    game = new_game(app, with_tracks())
    send(app, game, type="autoplay", answers=70)
    send(app, game, type="retract", to=250, reason="Back")
    send(app, game, type="autoplay", answers=25)
    child = app.new_games.branch(umpire(app, game), 200, "same", Terms(seed=2, finish=True)).id

    for summary in app.games():
        for viewer in (UMPIRE, Viewer("french")):
            view = app.reading.view(summary.id, viewer)
            assert app.reading.board(summary.id, viewer) == sorted(view.pieces, key=lambda p: p.id)
        both = {"version", "turn", "phase", "ended", "winner"}
        assert summary.model_dump(include=both) == view.model_dump(include=both)
    made = [event.n for event in events_of(app, game) if event.type == "ArgumentMade"]
    log = app.reading.arguments(game, UMPIRE, None)
    assert [entry.id for entry in log] == made
    assert {entry.retracted for entry in log} == {True, False}
    assert all(entry.outcome for entry in app.reading.arguments(child, UMPIRE, None))

    before = read_models(settings)
    sql(settings, "DELETE FROM board", "UPDATE games SET turn = 99", "DROP TABLE phases")
    app.rebuild()
    assert read_models(settings) == before


def test_projecting_a_retraction_never_blocks_the_writers(app):
    def retract_and_read(game):
        start = send(app, game, type="autoplay", answers=3).version
        for _ in range(15):
            seen = app.reading.version(game)
            send(app, game, type="retract", to=start, reason="Again", seen=seen)
            app.games()
        return len(events_of(app, game)) - start

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(retract_and_read, [new_game(app) for _ in range(4)])) == [30] * 4
