"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from mines.errors import InvalidInput

AnyPath = str | os.PathLike[str]


def write_whole(path: AnyPath, content: str | bytes | Iterable[bytes]) -> None:
    """Write beside `path` and then rename, so that a failure leaves any old file as it was."""
    if isinstance(content, str):
        content = content.encode(errors="replace")
    chunks = [content] if isinstance(content, bytes) else content
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device
            Path(path).write_bytes(b"".join(chunks))
            return
        target = Path(path).resolve()
        draft = target.with_name(f".mines-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InvalidInput(f"cannot write {path}: {error.strerror}") from None
