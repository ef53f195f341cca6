"""What `verify` does with a campaign."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mines.audit.campaign import INDEX, Task, index_of, tasks_for
from mines.audit.campaign_file import Listing, read_campaign
from mines.audit.stages import Audit
from mines.cli.boards import Reader
from mines.cli.console import note, progress
from mines.cli.findings import Report
from mines.cli.options import check_writable
from mines.errors import InvalidInput
from mines.files import write_whole
from mines.formats.source import Entry
from mines.parallel import Workers


def verify_campaign(
    path: str, audit: Audit, workers: Workers, report: Report, folder: Path | None
) -> None:
    campaign = read_campaign(path)
    levels = ((listing, entry) for listing in campaign.listings for entry in _entries(listing))
    tasks = tasks_for(levels, audit, folder)
    if folder:
        _make_room(folder, tasks, path)
    findings = []
    for finding in progress(workers.map(Task.run, tasks), "verifying", len(tasks)):
        report.add(finding)
        findings.append(finding)
    report.tabulate()
    if folder:
        write_whole(folder / INDEX, index_of(campaign.title or Path(path).stem, findings))
        note(f"the index of the walkthroughs is {folder / INDEX}")
    report.sum_up("level")


def _entries(listing: Listing) -> Iterator[Entry]:
    """A level for each board that the listing names, or one that holds what is wrong with it."""
    try:
        if listing.error:
            raise listing.error
        reader = Reader(no_total=not listing.use_total, **listing.reading)
        yield from reader.each([listing.source], "view" if listing.from_view else "mines")
    except InvalidInput as error:
        yield Entry(listing.source, error)


def _make_room(folder: Path, tasks: Sequence[Task], campaign: str) -> None:
    """Refuse, before any work, a folder that cannot be made or a page that replaces a level."""
    if str(folder) == "-" or (folder.exists() and not folder.is_dir()):
        raise InvalidInput(f"cannot write to {folder}: a campaign's --html must be a folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidInput(f"cannot make the folder {folder}: {error.strerror}") from None
    inputs = [campaign, *(task.entry.name for task in tasks)]
    check_writable(folder / INDEX, *(task.audit.html for task in tasks), inputs=inputs)
