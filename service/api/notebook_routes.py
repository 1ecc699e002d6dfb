"""Routes for a game's notebook, during play or after it."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from domain.engine.commands import EventNumber
from domain.values import Model, Name, Prose, Sentence
from service.api.callers import App, Seated
from service.notebooks import Notebook

Questions = Annotated[tuple[Sentence, ...], Field(max_length=50)]

routes = APIRouter(tags=["Notebook"])


class NewQuestions(Model):
    questions: Questions = ()


class NewBookmark(Model):
    event: EventNumber
    text: Prose = ""
    tags: Questions = Field(default=(), description="The research questions that it bears on")
    person: Name | None = None


@routes.get("/notebook")
def notebook(app: App, caller: Seated) -> Notebook:
    return app.notebooks.read(caller)


@routes.put("/notebook/questions")
def set_questions(app: App, caller: Seated, new: NewQuestions) -> Notebook:
    app.notebooks.set_questions(caller, new.questions)
    return app.notebooks.read(caller)


@routes.post("/notebook/bookmarks", status_code=201)
def add_bookmark(app: App, caller: Seated, new: NewBookmark) -> Notebook:
    app.notebooks.bookmark(caller, new.event, new.text, new.tags, new.person)
    return app.notebooks.read(caller)


@routes.delete("/notebook/bookmarks/{bookmark}")
def remove_bookmark(app: App, caller: Seated, bookmark: int) -> Notebook:
    app.notebooks.remove(caller, bookmark)
    return app.notebooks.read(caller)
