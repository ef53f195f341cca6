"""Auditing the levels of a campaign, and gathering their pages in a folder."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mines.audit.campaign_file import Listing
from mines.audit.finding import Finding, hardest, result, techniques
from mines.audit.stages import Audit
from mines.formats.document import Document
from mines.formats.source import Entry
from mines.render.campaign import Row, campaign_index

INDEX = "index.html"

_LONGEST_SLUG = 40  # characters of a title in the name of its page


class Task(NamedTuple):
    """One level, and all that is asked about it. It can be sent to a worker."""

    number: int
    title: str
    entry: Entry
    audit: Audit

    def run(self) -> Finding:
        return replace(self.audit(self.entry), number=self.number, title=self.title)


def tasks_for(
    levels: Iterable[tuple[Listing, Entry]], audit: Audit, folder: Path | None
) -> list[Task]:
    """Each level gets `audit` with its own listing's demands, and a page if there is a `folder`."""
    tasks = []
    for number, (listing, entry) in enumerate(levels, 1):
        document = entry.content if isinstance(entry.content, Document) else None
        title = listing.title or (document and document.title) or Path(entry.name).name
        if document:
            entry = entry._replace(content=replace(document, title=title))
        own = replace(
            audit,
            wanted=listing.wanted,
            use_total=listing.use_total,
            from_view=listing.from_view,
            html=folder and folder / _page_name(number, title),
        )
        tasks.append(Task(number, title, entry, own))
    return tasks


def _page_name(number: int, title: str) -> str:
    """The number makes it distinct, and plain letters make it safe on any system and in a link."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    slug = re.sub("[^a-z0-9]+", "-", plain)[:_LONGEST_SLUG].strip("-")
    return f"{number:02}-{slug or 'level'}.html"


def index_of(title: str, findings: Sequence[Finding]) -> str:
    return campaign_index(title, list(map(_as_row, findings)))


def _as_row(finding: Finding) -> Row:
    faults = list(finding.misses)
    if finding.error:
        faults.append(str(finding.error))
    elif not finding.is_sound:
        faults.append(result(finding))
    graded = finding.grade
    return Row(
        title=finding.title,
        source=Path(finding.name).name,
        link=finding.page.name if finding.page else "",
        score=graded.score if graded else None,
        hardest=hardest(graded) if graded else "",
        waves=techniques(graded) if graded else "",
        faults=faults,
    )
