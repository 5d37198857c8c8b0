"""What a request may cost, route by route."""

from dataclasses import dataclass

LARGEST_HEAD = 16_384
LARGEST_BODY = 16_384
#: For a whole request to arrive, counted from the last reply; and for a reply to be taken.
DEADLINE_SECONDS = 10
MOST_CONNECTIONS = 400
#: Uploads are held in memory until they are whole. This is for all of them together.
MOST_UPLOADED_BYTES = 50_000_000


@dataclass(frozen=True, eq=False)
class RouteLimits:
    """Each kind of route has workers of its own, so that slow work never stands before a ballot."""

    workers: int
    largest_body: int = LARGEST_BODY
    #: Where set, the body has this long after the head, in place of the usual deadline.
    upload_seconds: float | None = None


PLAY = RouteLimits(workers=8)
RECORDS = RouteLimits(workers=4)
PICTURES = RouteLimits(workers=6)
PHOTO = RouteLimits(workers=4, largest_body=25_000_000, upload_seconds=60)
_RECORD_PATHS = ("/api/history", "/api/regulars", "/history/", "/story/", "/keepsake/", "/export/")


def for_route(method: str, path: str) -> RouteLimits:
    if (method, path) == ("POST", "/api/pictures/photo"):
        return PHOTO
    if path.startswith("/api/pictures"):
        return PICTURES
    if path.startswith(_RECORD_PATHS):
        return RECORDS
    return PLAY
