"""Routes for coding a study's plays, comparing them, and handing the study over."""

from base64 import b64encode

from fastapi import APIRouter, Response

from domain.values import Name
from projections.studies.findings import Findings
from projections.studies.sample_size import SampleSize
from service.api.answers import Reply, answering
from service.api.callers import App
from service.api.downloads import download, downloading
from service.api.problems import documented
from service.api.study_callers import AnalystsStudy, AtAStudy
from service.jobs.playout_pool import Job
from service.studies.coding import CodingDesk, NewTags, Text
from service.studies.comparing import SampleSizeQuestion
from service.studies.handing_over import StudyFile

routes = APIRouter(prefix="/v1/studies/{study}", tags=["Studies"], responses=documented(409))


@routes.get("/coding")
def coding_desk(app: App, caller: AtAStudy) -> CodingDesk:
    return app.coders.desk(*caller)


@routes.get("/coding/{game}")
def texts_to_code(app: App, caller: AtAStudy, game: Name) -> list[Text]:
    return app.coders.texts(*caller, game)


@routes.put("/coding/{game}/{event}", status_code=204)
def code_a_text(app: App, caller: AtAStudy, game: Name, event: int, new: NewTags) -> None:
    """No tags say that no code applies. An analyst's are the reconciled ones."""
    app.coders.tag(*caller, game, event, new)


@routes.get("/findings", **answering(Findings))
async def findings(app: App, study: AnalystsStudy, reply: Reply) -> Response:
    return await reply.following(app.comparing.findings(study))


@routes.post("/sample-size", **answering(SampleSize))
async def sample_size(
    app: App, study: AnalystsStudy, asked: SampleSizeQuestion, reply: Reply
) -> Response:
    """How many plays are needed, to judge by bots' runs."""
    return await reply.following(app.comparing.sample_size(study, asked))


@routes.get("/files/{name}", **downloading("csv", "xlsx", "parquet", "qdpx", "html", "docx", "zip"))
async def hand_over(app: App, study: AnalystsStudy, name: StudyFile, reply: Reply) -> Response:
    """With `Accept: application/jsonl`, lines of progress, and then a `result` in `base64`."""
    stem, _, suffix = name.partition(".")

    def made() -> Job[dict[str, str] | bytes]:
        content = yield from app.handing_over.file(study, name)
        return {"base64": b64encode(content).decode()} if reply.is_in_lines else content

    return await reply.following(
        made(), lambda content: download(content, f"{study}-{stem}", suffix)
    )
