"""usage: run.py LIBRARY SCRIPT. Prints each line's result, as the sqlite3 shell does."""

import sqlite3
import sys
from pathlib import Path

db = sqlite3.connect(":memory:")
db.enable_load_extension(True)
db.load_extension(sys.argv[1])
for statement in Path(sys.argv[2]).read_text(encoding="utf-8").splitlines():
    for (value,) in db.execute(statement):
        print(value)
db.close()
