"""With the wheel installed, in a project's folder: python recall.py QUESTION"""

import sqlite3
import sys

import ecc

connection = sqlite3.connect(".engram-cc/ecc.db")
ecc.load(connection)

connection.execute("SELECT ecc_remember('fact', ?)", ["Reports are built in Python"])
for kind, text in connection.execute(
    "SELECT type, text FROM ecc_recall(?)", [sys.argv[1]]
):
    print(f"{kind}: {text}")
connection.close()
