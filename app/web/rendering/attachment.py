"""A response that the browser saves as a file."""

from fastapi import Response


def attachment(content: str | bytes, name: str, media_type: str) -> Response:
    """Return a response that the browser saves under `name`.

    `name` goes into a header as it is, so it holds nothing that a user typed.
    """
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=disposition, media_type=media_type)
