"""A local stand-in for the OpenAlex API, with its paging, limits, credits and errors."""

import json
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

URL = "https://openalex.org/"


class Refusal(Exception):
    def __init__(self, status, error, message="", **headers):
        self.status, self.body = status, {"error": error, "message": message}
        self.headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}


class FakeOpenAlex:
    def __init__(self):
        self.authors = {}  # id -> ORCID or None
        self.merged = {}
        self.works = {}  # id -> (year, author ids, referenced ids)
        self.key = None
        self.first_listed_year = 2012
        self.budget = 1000
        self.faults = []  # Refusals, or functions to call, for the next requests
        self.served = []
        self.arrivals = []
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def add(self, work, year, authors=(), cited_in=None):
        self.works.setdefault(work, (year, list(authors), []))
        for citing_year, count in (cited_in or {}).items():
            for _ in range(count):
                self.works[f"W9{len(self.works):07}"] = (citing_year, [], [work])

    def _handler(self):
        fake = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                try:
                    with fake._lock:
                        status, body, headers = 200, fake._serve(self.path, self.headers), {}
                except Refusal as refusal:
                    status, body, headers = refusal.status, refusal.body, refusal.headers
                self.send_response(status)
                for name, value in (headers | {"X-RateLimit-Remaining": str(fake.budget)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_):
                pass

        return Handler

    def _serve(self, target, headers):
        self.arrivals.append(time.monotonic())
        url = urlsplit(target)
        query = dict(parse_qsl(url.query))
        kind, _, single = url.path.strip("/").partition("/")
        given = headers.get("Authorization", "").removeprefix("Bearer ") or query.get("api_key")
        if given and given != self.key:
            raise Refusal(401, "Invalid API key", f"{given} is not a key")
        fault = self.faults.pop(0) if self.faults else None
        if isinstance(fault, Refusal):
            raise fault
        if fault:
            fault()
        if (
            len(target) > 4094
            or int(query.get("per_page", 25)) > 100
            or {"select", "group_by"} <= query.keys()
        ):
            raise Refusal(400, "Invalid query parameters error.")
        if not single and self.budget < 1:
            raise Refusal(429, "Insufficient budget", Retry_After=40_000)
        answer = self._single(kind, single, url.query) if single else self._list(kind, query)
        self.budget -= not single
        self.served.append(target)
        if "select" in query:
            for record in answer.get("results", [answer]):
                for name in record.keys() - query["select"].split(","):
                    del record[name]
        return answer

    def _single(self, kind, id_, query):
        if id_ in self.merged:
            raise Refusal(301, "Moved", Location=f"/authors/{self.merged[id_]}?{query}")
        if id_ not in (self.authors if kind == "authors" else self.works):
            raise Refusal(404, "Not found")
        return self._author(id_) if kind == "authors" else self._work(id_, most_authors=None)

    def _list(self, kind, query):
        ids = list(self.authors if kind == "authors" else self.works)
        for clause in query["filter"].split(","):
            name, _, text = clause.partition(":")
            wanted = set(text.split("|"))
            tests = {
                "orcid": lambda id_, wanted=wanted: self.authors[id_] in wanted,
                "authorships.author.id": lambda id_, wanted=wanted: (
                    wanted & set(self.works[id_][1])
                ),
                "cites": lambda id_, wanted=wanted: wanted & set(self.works[id_][2]),
                "publication_year": lambda id_, text=text: (
                    self.works[id_][0] < int(text.removeprefix("<"))
                ),
            }
            if name not in tests or len(wanted) > 100:
                raise Refusal(
                    403, "Invalid query parameters error.", f"{name} is not a valid field."
                )
            ids = list(filter(tests[name], ids))
        if "group_by" in query:
            years = Counter(self.works[id_][0] for id_ in ids)
            return {
                "meta": {"count": len(ids)},
                "group_by": [{"key": str(y), "count": n} for y, n in years.items()],
            }
        start = 0 if query["cursor"] == "*" else int(query["cursor"])
        page = ids[start : start + int(query["per_page"])]
        return {
            "meta": {"count": len(ids), "next_cursor": str(start + len(page)) if page else None},
            "results": [
                self._author(id_) if kind == "authors" else self._work(id_) for id_ in page
            ],
        }

    def _author(self, id_):
        return {
            "id": URL + id_,
            "orcid": self.authors.get(id_) and f"https://orcid.org/{self.authors[id_]}",
            "display_name": f"Author {id_}",
            "works_count": sum(id_ in authors for _, authors, _ in self.works.values()),
        }

    def _work(self, id_, most_authors=100):
        year, authors, references = self.works[id_]
        cited = Counter(when for when, _, cites in self.works.values() if id_ in cites)
        return {
            "id": URL + id_,
            "doi": None,
            "title": f"Work {id_}",
            "publication_year": year,
            "type": "article",
            "cited_by_count": cited.total(),
            "counts_by_year": [
                {"year": y, "cited_by_count": n}
                for y, n in cited.items()
                if y >= self.first_listed_year
            ],
            "authorships": [{"author": self._author(author)} for author in authors[:most_authors]],
            "referenced_works": [URL + cited_id for cited_id in references],
        }
