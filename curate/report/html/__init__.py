"""Reports as single HTML files, which work offline and show users' text only as text."""

from curate.report.html.documents import Scoreboard, checked_page, release_page, scored_page

__all__ = ["Scoreboard", "checked_page", "release_page", "scored_page"]
