"""The API reference, written from the OpenAPI document so that it needs no internet."""

from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from service.web.rendering import page

routes = APIRouter()


@routes.get("/docs")
def reference(request: Request) -> HTMLResponse:
    document = request.app.openapi()
    by_tag: defaultdict[str, list[tuple[str, str, Any]]] = defaultdict(list)
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            by_tag[operation.get("tags", ["Other"])[0]].append((method.upper(), path, operation))
    return page("reference.html", by_tag=by_tag, models=document["components"]["schemas"])
