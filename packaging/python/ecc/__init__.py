"""One local memory for every AI coding assistant on a project, as a SQLite extension.

>>> connection = sqlite3.connect(".engram-cc/ecc.db")
>>> ecc.load(connection)
>>> connection.execute("SELECT text FROM ecc_recall('why Redis')").fetchall()
"""

import sqlite3
from importlib import metadata
from pathlib import Path

__all__ = ["load", "loadable_path"]


def loadable_path() -> str:
    """Return the path of the loadable library, for a driver other than sqlite3."""
    for file in metadata.files("ecc") or []:
        if file.name in ("ecc.so", "ecc.dylib", "ecc.dll"):
            path = Path(str(file.locate())).resolve()
            if path.is_file():
                return str(path)
    raise FileNotFoundError(
        "ecc's library is missing (install the wheel again, and not with --target)"
    )


def load(connection: sqlite3.Connection) -> None:
    """Give the connection ecc's functions, and sqlite-vec's.

    Loading of extensions is off afterwards, so that SQL cannot load another.
    """
    if not hasattr(connection, "enable_load_extension"):
        raise sqlite3.NotSupportedError(
            "this Python's sqlite3 cannot load extensions (use one that can, such as"
            " Debian's or Homebrew's, or run the statement with `ecc sql`)"
        )
    connection.enable_load_extension(True)
    try:
        connection.load_extension(loadable_path())
    finally:
        connection.enable_load_extension(False)
