"""The host's backup button."""

import asyncio
from collections.abc import AsyncIterator
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, Response
from fastapi.responses import FileResponse

from app.store.backup import back_up
from app.web.routes.workshop.parts import HOST_ONLY
from app.web.site import TheSite

router = APIRouter(include_in_schema=False, dependencies=HOST_ONLY)


async def _scratch() -> AsyncIterator[Path]:
    """It lasts until the response has been sent, or given up."""
    with TemporaryDirectory(prefix="tefuda-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


@router.get("/backup")
async def download(site: TheSite, scratch: Annotated[Path, Depends(_scratch)]) -> Response:
    """Make a backup, and send it as a zip."""
    file = scratch / f"tefuda-{datetime.now():%Y-%m-%d-%H%M}.zip"
    await asyncio.to_thread(back_up, site.data, file)
    return FileResponse(file, filename=file.name, headers={"Cache-Control": "no-store"})
