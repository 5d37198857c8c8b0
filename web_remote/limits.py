"""What a request may cost, route by route."""

from dataclasses import dataclass

LARGEST_HEAD = 16_384
LARGEST_BODY = 16_384
#: For a whole request to arrive, counted from the last reply.
DEADLINE_SECONDS = 10
#: For a reader to take the next piece of a reply. The whole may take as long as it needs.
STALLED_SECONDS = 30
MOST_CONNECTIONS = 400
#: Replies of more than one piece, which wait in memory for their readers.
MOST_DOWNLOADS = 24
#: Uploads are held in memory until they are answered. This is for all of them together.
MOST_UPLOADED_BYTES = 50_000_000
#: A client may make this many seconds' requests in a burst.
BURST_SECONDS = 6


@dataclass(frozen=True, eq=False)
class RouteLimits:
    """Each kind of route has workers of its own, so that slow work never stands before a ballot."""

    workers: int
    largest_body: int = LARGEST_BODY
    #: Where set, the body has this long after the head, in place of the usual deadline.
    upload_seconds: float | None = None


PLAY = RouteLimits(workers=8)
PAGES = RouteLimits(workers=2)
RECORDS = RouteLimits(workers=2)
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
    return PLAY if path.startswith("/api/") else PAGES


def requests_a_second(path: str) -> int:
    """Each rate is counted apart, so that a flood of pages leaves its address free to play."""
    if path.startswith("/api/"):
        return 100
    # One page needs some fifty scripts and style sheets.
    return 200 if path.startswith("/static/") else 20
