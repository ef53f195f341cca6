"""Writing a file whole or not at all."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from mines.errors import InvalidInput

AnyPath = str | os.PathLike[str]


_DESCRIPTOR = re.compile(r"/dev/fd/([0-9]+)|/proc/self/fd/([0-9]+)")
_MOST_IN_MEMORY = 1 << 20  # bytes
_STANDARD = {"/dev/stdout": 1, "/dev/stderr": 2}


def as_path(value: object) -> AnyPath:
    if not isinstance(value, str | os.PathLike):
        raise InvalidInput(f"expected a path, not {value!r:.60}")
    return value


def descriptor_of(path: AnyPath) -> int | None:
    """The open stream that a name such as /dev/stdout stands for. It must not be replaced."""
    name = os.path.abspath(path)
    match = _DESCRIPTOR.fullmatch(name)
    return int(match[1] or match[2]) if match else _STANDARD.get(name)


def write_whole(path: AnyPath, content: str | bytes | Iterable[bytes]) -> None:
    """Write beside `path` and then rename, so that a failure leaves any old file as it was."""
    with _drafted(path, content):
        pass


def write_together(contents: Mapping[Path, str | bytes | Iterable[bytes]]) -> None:
    """Write several files whole. None is renamed into place until all of them have been written."""
    with ExitStack() as drafts:
        for path, content in contents.items():
            drafts.enter_context(_drafted(path, content))


@contextmanager
def _drafted(path: AnyPath, content: str | bytes | Iterable[bytes]) -> Iterator[None]:
    """The file takes its place if the block succeeds. A stream cannot wait, so it goes at once."""
    from shutil import copyfileobj
    from tempfile import SpooledTemporaryFile

    if isinstance(content, str):
        content = content.encode(errors="replace")
    chunks: Iterable[bytes] = [content] if isinstance(content, bytes) else content
    try:
        if (descriptor := descriptor_of(path)) is not None:
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(b"".join(chunks))
            yield
            return
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
            Path(path).write_bytes(b"".join(chunks))
            yield
            return
        target = Path(path).resolve()
        draft = target.with_name(f".mines-{os.urandom(6).hex()}.tmp")
        # Slow content is gathered in an unnamed file first, so that a kill leaves no draft behind.
        with SpooledTemporaryFile(_MOST_IN_MEMORY, dir=str(target.parent)) as spool:
            for chunk in chunks:
                spool.write(chunk)
            spool.seek(0)
            try:
                with draft.open("xb") as file:
                    copyfileobj(spool, file)
                    file.flush()
                    os.fsync(file.fileno())
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from None
