"""usage: guest.py LIBRARY [unittest arguments]. How the library behaves in someone else's process."""

import json
import os
import signal
import sqlite3
import sys
import threading
import unittest
from pathlib import Path

LIBRARY = sys.argv.pop(1)


def connect():
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.enable_load_extension(True)
    db.load_extension(LIBRARY)
    return db


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


class Guest(unittest.TestCase):
    def test_a_fork_gets_an_error_and_does_not_hang(self):
        db = connect()
        db.execute("SELECT ecc_capture('prompt', 'before the fork')")
        child = os.fork()
        if child == 0:
            signal.alarm(60)
            refused = 0
            for attempt in (
                lambda: db.execute("SELECT ecc_status()").fetchall(),
                lambda: db.execute("SELECT * FROM ecc_recall('fork')").fetchall(),
                connect,
            ):
                try:
                    attempt()
                except sqlite3.OperationalError as error:
                    refused += "forked process" in str(error)
            db.close()
            os._exit(refused)
        self.assertEqual(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), 3)
        self.assertEqual(len(db.execute("SELECT * FROM ecc_recall('fork')").fetchall()), 1)

    def test_many_threads_load_and_close(self):
        found = []

        def work():
            for _ in range(25):
                db = connect()
                db.execute("SELECT ecc_capture('prompt', 'threaded words')")
                found.extend(db.execute("SELECT text FROM ecc_recall('threaded')"))
                db.close()

        threads = [threading.Thread(target=work) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(found, [("threaded words",)] * 100)

    def test_an_interrupt_undoes_the_call(self):
        batch = json.dumps([{"kind": "message", "text": f"event {i}"} for i in range(2000)])
        for begin in ("", "BEGIN"):
            db = connect()
            db.execute("SELECT ecc_capture('prompt', 'kept')")
            db.execute(begin)
            # Interrupts from inside the call, once it has begun to write.
            db.create_function("stop", 0, db.interrupt)
            db.execute("CREATE TEMP TRIGGER t AFTER INSERT ON ecc_event WHEN new.seq = 500 BEGIN SELECT stop(); END")
            with self.assertRaisesRegex(sqlite3.OperationalError, "interrupted"):
                db.execute("SELECT ecc_capture(?)", (batch,))
            self.assertFalse(db.in_transaction)
            self.assertEqual(db.execute("SELECT text FROM ecc_events").fetchall(), [("kept",)])

    def test_100000_calls_leak_nothing(self):
        db = connect()
        event = json.dumps({"kind": "prompt", "session": "s", "key": "k", "text": "leak " * 200})

        def calls(count):
            for _ in range(count // 4):
                db.execute("SELECT ecc_capture(?)", (event,)).fetchall()
                db.execute("SELECT * FROM ecc_list('{\"kind\": \"prompt\", \"detail\": \"full\"}')").fetchall()
                db.execute("SELECT ecc_recall('leak')").fetchall()
                self.assertRaises(sqlite3.OperationalError, db.execute, "SELECT ecc_capture('nope')")

        calls(10_000)
        before = resident_megabytes()
        calls(100_000)
        self.assertLess(resident_megabytes() - before, 5)


unittest.main()
