"""The OpenAPI document. It is JSON only, since the usual viewers load from other hosts."""

import copy
from typing import Any

import msgspec
from litestar import Request
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme, Server, Tag

from wyrmtable import __version__
from wyrmtable.engine.schema.fields import NOT_KEPT
from wyrmtable.history.export import Export
from wyrmtable.server.limits.guard import KEY_HEADER
from wyrmtable.server.limits.idempotency import IDEMPOTENCY_HEADER, KEY_PATTERN
from wyrmtable.tables.protocol import Problem

INTERNAL = "Internal"
"""The tag of a route that serves our own page, and that later releases need not keep."""

_TAKE_FILES = ("/images", "/map", "/roster", "/roster/preview", "/lab/scenarios")

_IDEMPOTENCY_KEY = {
    "name": IDEMPOTENCY_HEADER,
    "in": "header",
    "description": "A random secret, such as a UUID. The same request with the same key acts only once.",
    "schema": {"type": "string", "pattern": f"^{KEY_PATTERN}$"},
}


class _Document(JsonRenderPlugin):
    """Adds what Litestar cannot see: our refusals, and the export, which the routes handle as bytes."""

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        document = copy.deepcopy(openapi_schema)
        (problem, export), schemas = msgspec.json.schema_components(
            (Problem, Export), ref_template="#/components/schemas/{name}"
        )
        document["components"]["schemas"] |= schemas
        for schema in document["components"]["schemas"].values():
            for field in schema.get("properties", {}).values():
                if field.get("description") == NOT_KEPT:
                    field["x-internal"] = True
        paths = document["paths"]
        for operation in (operation for path in paths.values() for operation in path.values()):
            operation["responses"].pop("400", None)
            operation["responses"]["default"] = {
                "description": "A refusal. Nothing changed.",
                "content": {"application/problem+json": {"schema": problem}},
            }
            if INTERNAL in operation.get("tags", ()):
                operation["x-internal"] = True
                operation["description"] = f"{NOT_KEPT}\n\n{operation['description']}"
        file = {"application/json": {"schema": export}}
        paths["/api/tables/import"]["post"]["requestBody"] = {"required": True, "content": file}
        paths["/api/tables/{table}/export"]["get"]["responses"]["200"]["content"] = file
        archive = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
        paths["/api/campaigns/import"]["post"]["requestBody"] = {"required": True, "content": archive}
        paths["/api/campaigns/{campaign}/export"]["get"]["responses"]["200"]["content"] = archive
        paths["/api/packs/import"]["post"]["requestBody"] = {"required": True, "content": archive}
        paths["/api/packs/{pack}/file"]["get"]["responses"]["200"]["content"] = archive
        for path, operations in paths.items():
            if path.endswith(_TAKE_FILES) and "post" in operations:
                operations["post"]["requestBody"] = {"required": True, "content": archive}
        for route in request.app.routes:
            if any("idempotent" in one.opt.get("traits", ()) for one in getattr(route, "route_handlers", ())):
                paths[route.path_format]["post"].setdefault("parameters", []).append(_IDEMPOTENCY_KEY)
        return super().render(request, document)


OPENAPI = OpenAPIConfig(
    title="Wyrmtable",
    version=__version__,
    path="/api/schema",
    # Relative to the document, so that it holds behind a proxy too.
    servers=[Server(url="../..")],
    tags=[Tag(name=INTERNAL, description=NOT_KEPT)],
    render_plugins=[_Document()],
    use_handler_docstrings=True,
    components=Components(
        security_schemes={
            "seat": SecurityScheme(type="http", scheme="bearer"),
            "key": SecurityScheme(
                type="apiKey",
                name=KEY_HEADER,
                security_scheme_in="header",
                description="The operator's key, if there is one, to make a table or use the Lab.",
            ),
        }
    ),
)
