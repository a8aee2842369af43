"""The lab's pages."""

from fastapi import APIRouter

from app.web.lab import experiments, ordering, people

router = APIRouter(include_in_schema=False)
for _routes in (ordering, people, experiments):
    router.include_router(_routes.router)
