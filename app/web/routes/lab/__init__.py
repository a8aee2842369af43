"""The lab's pages."""

from fastapi import APIRouter

from app.web.routes.lab import adopting, experiments, people, starting

router = APIRouter(include_in_schema=False)
for _routes in (starting, people, experiments, adopting):
    router.include_router(_routes.router)
