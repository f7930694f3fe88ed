"""A local stand-in for the OpenAlex API, with its paging, credits, errors and silent faults."""

import json
import random
import threading
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from citesql.openalex import client

URL = "https://openalex.org/"
AUTOCOMPLETED = 10


class Refusal(Exception):
    def __init__(self, status, error, message="", **headers):
        self.status, self.body = status, {"error": error, "message": message}
        self.headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}


@dataclass
class Partial:
    """A search that ran out of time: it answers 200 from a share of what matches."""

    share: float = 0.5
    seed: int = 0
    # For a group_by, whose count may come from the same unfinished search.
    lowers_count: bool = False


@dataclass
class Author:
    orcid: str | None = None
    name: str | None = None
    topics: tuple = ("T1",)
    institution: str | None = None


@dataclass
class Work:
    year: int
    authors: list = field(default_factory=list)
    references: list = field(default_factory=list)
    type: str = "article"
    is_xpac: bool = False
    field_name: str = "Physics"
    # Citations by year from works that are not here, so that no `cites:` filter finds them.
    cited_elsewhere: dict = field(default_factory=dict)


class FakeOpenAlex:
    def __init__(self):
        self.authors = {}
        self.institutions = {}  # id -> (ROR, name)
        self.works = {}
        self.key = None
        self.first_listed_year = 2012
        self.budget = 1000
        self.day = 0  # The default order changes with it.
        self.index = 0  # A seed's sample changes with it.
        self.faults = []  # Refusals, Partials or functions of the request, for the next requests
        self.arrivals = []  # Every request.
        self.served = []  # Those that were not refused.
        self._written, self._citers = defaultdict(list), defaultdict(list)
        self._samples = {}
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    @contextmanager
    def in_use(self, monkeypatch):
        """Point the client here, without its pauses, and shut down afterwards."""
        monkeypatch.setenv("OPENALEX_BASE_URL", self.url)
        monkeypatch.setattr(client, "RATE_WITHOUT_KEY", 1000)
        monkeypatch.setattr(client, "FIRST_PAUSE_SECONDS", 0.001)
        try:
            yield self
        finally:
            self._server.shutdown()
            self._server.server_close()

    def add(self, id_, year, authors=(), cited_in=None, cites=(), **details):
        if id_ not in self.works:
            self.works[id_] = Work(year, list(authors), list(cites), **details)
            for author in authors:
                self._written[author].append(id_)
            for cited in cites:
                self._citers[cited].append(id_)
        for citing_year, count in (cited_in or {}).items():
            self.cite(id_, citing_year, count)

    def cite(self, id_, year, count, **details):
        for _ in range(count):
            self.add(f"W9{len(self.works):07}", year, cites=[id_], **details)

    def merge(self, author, into):
        """The old id is simply gone: the service has no redirect."""
        del self.authors[author]
        for id_ in self._written.pop(author, []):
            work = self.works[id_]
            if into not in work.authors:
                self._written[into].append(id_)
            work.authors = [into if each == author else each for each in work.authors]

    def record(self, id_):
        """A work as a snapshot has it."""
        return self._work(id_, most_authors=None)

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
        self.arrivals.append(target)
        url = urlsplit(target)
        query = dict(parse_qsl(url.query))
        kind, _, single = url.path.strip("/").partition("/")
        given = headers.get("Authorization", "").removeprefix("Bearer ") or query.get("api_key")
        if given and given != self.key:
            raise Refusal(401, "Invalid API key", f"{given} is not a key")
        fault = self.faults.pop(0) if self.faults else None
        if callable(fault):
            fault = fault(target)
        if isinstance(fault, Refusal):
            raise fault
        _check(target, query)
        if not single and self.budget < 1:
            raise Refusal(429, "Insufficient budget", Retry_After=40_000)
        if kind == "autocomplete":
            answer = self._autocomplete(single, query, fault)
        else:
            answer = self._single(kind, single) if single else self._list(kind, query, fault)
        self.budget -= not single
        self.served.append(target)
        if "select" in query:
            for record in answer.get("results", [answer]):
                if unknown := set(query["select"].split(",")) - record.keys():
                    raise _invalid(f"{min(unknown)} is not a valid select field.")
                for name in record.keys() - query["select"].split(","):
                    del record[name]
        return answer

    def _single(self, kind, id_):
        if kind == "institutions":
            for found, (ror, name) in self.institutions.items():
                if id_ == f"ror:{ror}":
                    return {"id": URL + found, "display_name": name}
        elif kind == "authors" and id_ in self.authors:
            return self._author(id_)
        elif kind == "works" and id_ in self.works:
            return self.record(id_)
        raise Refusal(404, "Not found")

    def _autocomplete(self, kind, query, partial):
        if kind == "institutions":
            names = {id_: name for id_, (_, name) in self.institutions.items()}
        else:
            names = {id_: self._name(id_) for id_ in self._matching(kind, query)}
        words = set(query["q"].lower().split())
        ids = [id_ for id_, name in names.items() if words <= set(name.lower().split())]
        shown = _reached(ids, partial)[:AUTOCOMPLETED]
        return {
            "meta": {"count": len(ids)},
            "results": [{"id": URL + id_, "display_name": names[id_]} for id_ in shown],
        }

    def _matching(self, kind, query):
        clauses = dict(
            clause.partition(":")[::2] for clause in query.get("filter", "").split(",") if clause
        )
        if kind == "authors":
            ids = list(self.authors)
            values = {
                "orcid": lambda id_: [self.authors[id_].orcid],
                "topics.id": lambda id_: self.authors[id_].topics,
                "works_count": lambda id_: [len(self._written[id_])],
                "last_known_institutions.lineage": lambda id_: [self.authors[id_].institution],
                "affiliations.institution.lineage": lambda id_: [self.authors[id_].institution],
            }
        else:
            ids = self._indexed(clauses)
            if query.get("corpus") != "all":
                ids = [id_ for id_ in ids if not self.works[id_].is_xpac]
            values = {
                "authorships.author.id": lambda id_: self.works[id_].authors,
                "cites": lambda id_: self.works[id_].references,
                "publication_year": lambda id_: [self.works[id_].year],
                "type": lambda id_: [self.works[id_].type],
            }
        for name, text in clauses.items():
            if name == "from_created_date":
                raise Refusal(429, "Plan upgrade required", f"{name} needs a paid plan.")
            if name not in values or text.count("|") >= 100:
                raise _invalid(f"{name} is not a valid field.")
            passes = _test(name, text)
            ids = [id_ for id_ in ids if any(map(passes, values[name](id_)))]
        return ids

    def _indexed(self, clauses):
        for name, index in (("authorships.author.id", self._written), ("cites", self._citers)):
            if name in clauses:
                return sorted({id_ for key in clauses[name].split("|") for id_ in index[key]})
        return list(self.works)

    def _sample(self, kind, query):
        key = (kind, query["filter"], query["sample"], query["seed"], self.index)
        if key not in self._samples:
            ids, draw = self._matching(kind, query), random.Random(f"{query['seed']} {self.index}")
            self._samples[key] = draw.sample(ids, min(int(query["sample"]), len(ids)))
        return [id_ for id_ in self._samples[key] if id_ in getattr(self, kind)]

    def _list(self, kind, query, partial):
        ids = self._sample(kind, query) if "sample" in query else self._matching(kind, query)
        if "group_by" in query:
            reached = _reached(ids, partial)
            years = Counter(self.works[id_].year for id_ in reached)
            return {
                "meta": {"count": len(reached if partial and partial.lowers_count else ids)},
                "group_by": [{"key": str(y), "count": n} for y, n in years.items()],
            }
        size = int(query.get("per_page", 25))
        if "sample" in query:
            start = (int(query.get("page", 1)) - 1) * size
            page, cursor = _reached(ids[start : start + size], partial), None
        else:
            places = {id_: self._place(id_, query.get("sort")) for id_ in _reached(ids, partial)}
            after = query.get("cursor", "*").strip("*")
            page = sorted((id_ for id_ in places if places[id_] > after), key=places.get)[:size]
            cursor = places[page[-1]] if page else None
        return {
            "meta": {"count": len(ids), "next_cursor": cursor},
            "results": [
                self._author(id_) if kind == "authors" else self._work(id_) for id_ in page
            ],
        }

    def _place(self, id_, sort):
        """A cursor is the last result's place in the order, which by default changes every night."""
        if sort not in (None, "ids.openalex"):
            raise _invalid(f"{sort} is not a valid field.")
        return id_ if sort else f"{random.Random(f'{id_} {self.day}').random():.12f}"

    def _name(self, id_):
        return (id_ in self.authors and self.authors[id_].name) or f"Author {id_}"

    def _dehydrated(self, id_):
        orcid = id_ in self.authors and self.authors[id_].orcid
        return {
            "id": URL + id_,
            "orcid": f"https://orcid.org/{orcid}" if orcid else None,
            "display_name": self._name(id_),
        }

    def _author(self, id_):
        author = self.authors[id_]
        places = [
            {"id": URL + each, "display_name": self.institutions[each][1]}
            for each in filter(None, [author.institution])
        ]
        years = sorted({self.works[work].year for work in self._written[id_]}, reverse=True)
        return self._dehydrated(id_) | {
            "works_count": len(self._written[id_]),
            "topics": [
                {"id": URL + topic, "display_name": f"Topic {topic}", "count": 9 - place}
                for place, topic in enumerate(author.topics)
            ],
            "last_known_institutions": places,
            "affiliations": [{"institution": place, "years": years} for place in places],
        }

    def _work(self, id_, most_authors=100):
        work = self.works[id_]
        # Unlike a `cites:` filter, these counts have the hidden works and lack the data sets.
        citers = (self.works[citer] for citer in self._citers.get(id_, ()))
        cited = Counter(citer.year for citer in citers if citer.type != "dataset")
        cited.update(work.cited_elsewhere)
        return {
            "id": URL + id_,
            "doi": None,
            "title": f"Work {id_}",
            "publication_year": work.year,
            "type": work.type,
            "is_xpac": work.is_xpac,
            "is_retracted": False,
            "primary_location": None,
            "primary_topic": {"field": {"display_name": work.field_name}},
            "cited_by_count": cited.total(),
            "counts_by_year": [
                {"year": y, "cited_by_count": n}
                for y, n in cited.items()
                if y >= self.first_listed_year
            ],
            "authorships": [
                {"author": self._dehydrated(author)} for author in work.authors[:most_authors]
            ],
            "referenced_works": [URL + cited_id for cited_id in work.references],
        }


def _invalid(message):
    return Refusal(400, "Invalid query parameters error.", message)


def _check(target, query):
    if (
        len(target) > 8190
        or int(query.get("per_page", 25)) > 100
        or int(query.get("sample", 0)) > 10_000
        or {"select", "group_by"} <= query.keys()
        or ("sort" in query and "group_by" in query)
        or ("sample" in query and query.keys() & {"sort", "group_by", "cursor"})
    ):
        raise _invalid("These parameters do not go together.")


def _test(name, text):
    if text.startswith("!"):
        return lambda value: value != text[1:]
    if text.startswith("<"):
        return lambda value: value < int(text[1:])
    if name == "works_count":
        least, most = map(int, text.split("-"))
        return lambda value: least <= value <= most
    return set(text.split("|")).__contains__


def _reached(ids, partial):
    if not partial:
        return ids
    kept = set(random.Random(partial.seed).sample(ids, int(len(ids) * partial.share)))
    return [id_ for id_ in ids if id_ in kept]
