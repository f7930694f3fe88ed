"""The answers that an unfinished fetch has received, kept beside the database so it can resume."""

import datetime
import json
import sqlite3
import threading
from pathlib import Path
from typing import Any

from citesql.db import sqlfiles
from citesql.errors import CitesqlError

# Older counts could not be compared with those that the rest of the fetch gets.
KEPT_FOR = datetime.timedelta(days=30)


class Journal:
    """SQLite, since each answer must be safe on disk at once, while others may have the database open."""

    def __init__(self, database: Path, job: str) -> None:
        self.path = database.with_name(database.name + ".fetch")
        self._job = job
        self._lock = threading.Lock()
        try:
            self._store = sqlite3.connect(self.path, check_same_thread=False, isolation_level=None)
            self._run("create")
            if datetime.date.today() - self.first_day() > KEPT_FOR:
                self.forget()
            self._is_new = self._first_stored_day() is None
        except sqlite3.Error as error:
            raise CitesqlError(
                f"Cannot keep the fetch's progress in {self.path} ({error}). If it is damaged, delete it."
            ) from error

    def get(self, request: str) -> Any:
        """The stored answer. Raises KeyError if there is none."""
        for (answer,) in self._run("get", request=request):
            return json.loads(answer)
        raise KeyError(request)

    def put(self, request: str, answer: Any) -> None:
        today = datetime.date.today().isoformat()
        self._run("put", request=request, answer=json.dumps(answer), day=today)

    def first_day(self) -> datetime.date:
        """The day on which the fetch began, as of which all its answers are complete."""
        return self._first_stored_day() or datetime.date.today()

    def _first_stored_day(self) -> datetime.date | None:
        day = self._run("first_day")[0][0]
        return datetime.date.fromisoformat(day) if day else None

    def forget(self) -> None:
        self._run("forget")

    def forget_request(self, request: str) -> None:
        self._run("forget_request", request=request)

    def forget_about(self, id_: str) -> None:
        """Forget every request and answer that names a work, so that the next run asks afresh."""
        self._run("forget_about", id=id_)

    def forget_if_new(self) -> None:
        """An estimate must not leave answers that a fetch much later would take for fresh."""
        if self._is_new:
            self.forget()

    def close(self) -> None:
        is_empty = self._run("is_empty")[0][0]
        self._store.close()
        if is_empty:
            self.path.unlink(missing_ok=True)

    def _run(self, name: str, **parameters: Any) -> list[Any]:
        with self._lock:
            sql = sqlfiles.statement(f"journal.{name}")
            return self._store.execute(sql, {"job": self._job, **parameters}).fetchall()
