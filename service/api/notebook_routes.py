"""Routes for a game's notebook, during play or after it."""

from fastapi import APIRouter

from projections.reports.notes import Notebook
from service.api.callers import App, Seated
from service.api.idempotency import Once
from service.games.notebooks import NewBookmark, NewQuestions

routes = APIRouter(tags=["Notebook"])


@routes.get("/notebook")
def notebook(app: App, caller: Seated) -> Notebook:
    return app.notebooks.read(caller)


@routes.put("/notebook/questions")
def set_questions(app: App, caller: Seated, new: NewQuestions) -> Notebook:
    app.notebooks.set_questions(caller, new.questions)
    return app.notebooks.read(caller)


@routes.post("/notebook/bookmarks", status_code=201)
def add_bookmark(app: App, caller: Seated, new: NewBookmark, once: Once) -> Notebook:
    app.notebooks.bookmark(caller, new, once.claim(caller, new))
    return app.notebooks.read(caller)


@routes.delete("/notebook/bookmarks/{bookmark}")
def remove_bookmark(app: App, caller: Seated, bookmark: int) -> Notebook:
    app.notebooks.remove(caller, bookmark)
    return app.notebooks.read(caller)
