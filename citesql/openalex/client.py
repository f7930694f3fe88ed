"""Requests to the OpenAlex API: within the rate limit, retried, and kept for a resumed fetch."""

import os
import threading
import time
from collections.abc import Callable, Iterable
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
VALUES_PER_FILTER = 100
# A little under what the service enforces: 10 a second without a key, and 30 with one.
RATE_WITHOUT_KEY = 8
RATE_WITH_KEY = 25
WORKERS = 4
ATTEMPTS = 6
FIRST_PAUSE_SECONDS = 0.5
LONGEST_PAUSE_SECONDS = 120
RESUME = "What was fetched is kept, and the same command resumes from there."


class NothingFoundError(CitesqlError):
    """The answers were whole, and leave nothing to store or to resume."""


class Client:
    def __init__(self, journal: Journal, base_url: str | None) -> None:
        self.credits_left: int | None = None
        self.credits_spent = 0
        self.journal = journal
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

    def entity(self, path: str, select: str, asking: int = 0) -> Record | None:
        """One author, institution or work, which is free, or None if there is none."""
        return self._get(path, {"select": select}, 0, asking)

    def listing(self, path: str, query: dict[str, str], asking: int = 0) -> Record:
        """One answer with a count and a list. `lists` has the ways to ask that check it."""
        credits = 0 if path.startswith("autocomplete/") else 1
        answer = self._get(path, query, credits, asking)
        if not answer or not isinstance(meta := answer.get("meta"), dict) or "count" not in meta:
            self.forget(path, query, asking)
            raise CitesqlError(
                f"{self._http.base_url} does not answer as OpenAlex does. Check --base-url."
            )
        return answer

    def forget(self, path: str, query: dict[str, str], asking: int = 0) -> None:
        self.journal.forget_request(self._request(path, query, asking))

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

    def _request(self, path: str, query: dict[str, str], asking: int) -> str:
        """`asking` numbers the times that one question is put on purpose, each with its own answer."""
        return f"{self._http.base_url.join(path).copy_merge_params(query)} {asking}"

    def _get(self, path: str, query: dict[str, str], credits: int, asking: int) -> Record | None:
        request = self._request(path, query, asking)
        try:
            answer: Record | None = self.journal.get(request)
        except KeyError:
            answer = self._ask(path, query)
            self.journal.put(request, answer)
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
            if "upgrade" in fault.lower() and "insufficient" not in fault.lower():
                raise self._error(
                    f"OpenAlex keeps this request for paid plans ({fault}). Leave that out of "
                    "--filter, or put such a plan's key in OPENALEX_API_KEY."
                )
            if "insufficient" in fault.lower() or pause > LONGEST_PAUSE_SECONDS:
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


def in_batches(items: list[Item], size: int = VALUES_PER_FILTER) -> list[list[Item]]:
    """By default, as many as one filter can join with OR, which keeps a URL well under its limit."""
    return [items[start : start + size] for start in range(0, len(items), size)]
