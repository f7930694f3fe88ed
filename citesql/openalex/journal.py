"""The answers that an unfinished fetch has received, kept beside the database so it can resume."""

import datetime
import json
import sqlite3
import threading
from pathlib import Path
from typing import Any

from citesql.db import sqlfiles
from citesql.errors import CitesqlError


class Journal:
    """SQLite, since each answer must be safe on disk at once, while others may have the database open."""

    def __init__(self, database: Path, job: str) -> None:
        self.path = database.with_name(database.name + ".fetch")
        self._job = job
        self._lock = threading.Lock()
        try:
            self._store = sqlite3.connect(self.path, check_same_thread=False, isolation_level=None)
            self._run("create")
            self._is_new = self._run("first_year") == [(None,)]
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
        self._run(
            "put", request=request, answer=json.dumps(answer), year=datetime.date.today().year
        )

    def first_year(self) -> int:
        """The year in which the fetch began, which is partial in its earliest answers."""
        return int(self._run("first_year")[0][0] or datetime.date.today().year)

    def forget(self) -> None:
        self._run("forget")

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
