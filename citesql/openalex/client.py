"""Requests to the OpenAlex API: within the rate limit, retried, and never made twice."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import httpx

from citesql import messages
from citesql.errors import CitesqlError
from citesql.openalex.journal import Journal

Item = TypeVar("Item")
Result = TypeVar("Result")
Record = dict[str, Any]

BASE_URL = "https://api.openalex.org"
PAGE_SIZE = 100
VALUES_PER_FILTER = 100
# A little under what the service enforces: 10 a second without a key, and 30 with one.
RATE_WITHOUT_KEY = 8
RATE_WITH_KEY = 25
WORKERS = 4
ATTEMPTS = 6
FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 120
RESUME = "What was fetched is kept, and the same command resumes from there."


class Client:
    def __init__(self, journal: Journal, base_url: str | None) -> None:
        self.credits_left: int | None = None
        self.credits_spent = 0
        self._journal = journal
        self._key = os.environ.get("OPENALEX_API_KEY", "").strip()
        self._interval = 1 / (RATE_WITH_KEY if self._key else RATE_WITHOUT_KEY)
        self._next_start = 0.0
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._http = httpx.Client(
            base_url=self._checked(base_url or os.environ.get("OPENALEX_BASE_URL") or BASE_URL),
            # In a header, the key is in no URL, and so in no log, error or journal.
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            follow_redirects=True,
            timeout=60,
        )

    def close(self) -> None:
        self._http.close()

    def entity(self, path: str, select: str) -> Record | None:
        """One author or work, which is free, or None if there is none."""
        return self._get(path, {"select": select}, credits=0)

    def pages(self, path: str, **query: str) -> Iterator[Record]:
        cursor, received = "*", 0
        while cursor:
            page = self._get(
                path, query | {"per_page": str(PAGE_SIZE), "cursor": cursor}, credits=1
            )
            if not page or not isinstance(page.get("meta"), dict):
                raise CitesqlError(
                    f"{self._http.base_url} does not answer as OpenAlex does. Check --base-url."
                )
            yield page
            received += len(page.get("results") or ())
            # The last full page has a cursor too, and following it would cost a credit for nothing.
            is_last = not page.get("results") or received >= page["meta"]["count"]
            cursor = "" if is_last else page["meta"].get("next_cursor")

    def results(self, path: str, **query: str) -> list[Record]:
        return [result for page in self.pages(path, **query) for result in page["results"]]

    def tally(self, filter_: str, group_by: str) -> dict[str, int]:
        answer = self._get("works", {"filter": filter_, "group_by": group_by}, credits=1) or {}
        return {str(group["key"]): group["count"] for group in answer["group_by"]}

    def each(
        self, stage: str, fetch: Callable[[Item], Result], items: Iterable[Item]
    ) -> list[Result]:
        """Fetch for several items at a time. After a failure or Ctrl-C, requests under way finish."""
        with ThreadPoolExecutor(WORKERS) as workers:
            futures = [workers.submit(fetch, item) for item in items]
            try:
                for done, future in enumerate(futures, 1):
                    future.result()
                    messages.detail(
                        f"{stage}: {done:,} of {len(futures):,}; {self.credits_spent:,} credits spent"
                    )
            except BaseException:
                self._stopping.set()
                workers.shutdown(cancel_futures=True)
                raise
        return [future.result() for future in futures]

    def _get(self, path: str, query: dict[str, str], credits: int) -> Record | None:
        request = str(self._http.base_url.join(path).copy_merge_params(query))
        try:
            answer: Record | None = self._journal.get(request)
        except KeyError:
            answer = self._ask(path, query)
            self._journal.put(request, answer)
            with self._lock:
                self.credits_spent += credits
        return answer

    def _ask(self, path: str, query: dict[str, str]) -> Record | None:
        fault = ""
        for attempt in range(ATTEMPTS):
            pause = FIRST_PAUSE_SECONDS * 2**attempt
            self._wait_turn()
            try:
                response = self._http.get(path, params=query)
                if (left := response.headers.get("X-RateLimit-Remaining", "")).isdecimal():
                    self.credits_left = int(left)
                if response.is_success:
                    return dict(response.json())
            except (httpx.RequestError, ValueError, TypeError) as error:
                fault = str(error) or type(error).__name__
            else:
                if response.status_code == httpx.codes.NOT_FOUND:
                    return None
                fault = f"{response.status_code} {response.text[:300].strip()}"
                asked = response.headers.get("Retry-After", "")
                pause = float(asked) if asked.replace(".", "", 1).isdecimal() else pause
                self._refuse_lasting_fault(response, fault, pause)
            with self._lock:
                self._next_start = max(self._next_start, time.monotonic() + pause)
        raise self._error(f"OpenAlex failed {ATTEMPTS} times in a row ({fault}). {RESUME}")

    def _refuse_lasting_fault(self, response: httpx.Response, fault: str, pause: float) -> None:
        if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            is_budget = "insufficient" in fault.lower() or pause > LONGEST_PAUSE_SECONDS
            if is_budget:
                more = (
                    "" if self._key else " A free key in OPENALEX_API_KEY gives ten times as much."
                )
                raise self._error(
                    f"Today's OpenAlex budget is spent; it resets at midnight UTC. {RESUME}{more}"
                )
        elif response.status_code == httpx.codes.UNAUTHORIZED:
            raise self._error("OpenAlex did not accept the key. Correct or unset OPENALEX_API_KEY.")
        elif not response.is_server_error or pause > LONGEST_PAUSE_SECONDS:
            raise self._error(f"OpenAlex refused a request: {fault}")

    def _wait_turn(self) -> None:
        while True:
            with self._lock:
                wait = self._next_start - time.monotonic()
                if wait <= 0 and not self._stopping.is_set():
                    self._next_start = time.monotonic() + self._interval
                    return
            if self._stopping.wait(max(wait, 0)):
                raise CitesqlError(f"The fetch was stopped. {RESUME}")

    def _checked(self, base_url: str) -> httpx.URL:
        try:
            url = httpx.URL(base_url.rstrip("/") + "/")
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or url.query:
            raise self._error(f"The base URL must be like {BASE_URL}, not {base_url!r}.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise CitesqlError("OPENALEX_API_KEY holds characters that no key has. Set it again.")
        if self._key and url.scheme == "http" and url.host not in ("localhost", "127.0.0.1", "::1"):
            raise CitesqlError(
                "The key would travel unencrypted. Use an https base URL, or unset OPENALEX_API_KEY."
            )
        return url

    def _error(self, message: str) -> CitesqlError:
        """An error with the API key removed, since a server may echo it."""
        return CitesqlError(message.replace(self._key, "[key]") if self._key else message)


def in_batches(ids: list[str]) -> list[list[str]]:
    """As many as one filter can join with OR. A hundred ids keep the URL well under its limit."""
    return [
        ids[start : start + VALUES_PER_FILTER] for start in range(0, len(ids), VALUES_PER_FILTER)
    ]
