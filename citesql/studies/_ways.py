"""Scholars' standings under each reasonable way of counting, ranked in memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import benchmark_store, models
from citesql.build.scratch import Scratch
from citesql.db import named_queries, sqlfiles
from citesql.errors import CitesqlError
from citesql.ranking_options import FEW_PEERS, Options

Row = dict[str, Any]

DEFINED, CONTEMPORARIES = "as defined", "contemporaries"
WITHIN_YEAR, UNCITED_ZERO, SHARED = "within year", "uncited zero", "shared credit"
PER_PAPER, SUMMED = "per paper", "summed"
# A way that loses more of the peers than this to unknown values ranks against other people.
MOST_PEERS_LOST = 0.1
NO_AUTHOR_COUNTS = "the number of authors is not known for enough papers"


@dataclass
class Counted:
    """`ranking` holds the benchmark as it was scored for these scholars: the file, or an estimate."""

    ranking: DuckDBPyConnection
    ways: dict[str, list[Row]]
    peer_sets: dict[str, dict[str, Row]]


def ages_reached(
    con: DuckDBPyConnection, benchmark: str, scholars: Sequence[str], wanted: int | None
) -> tuple[dict[str, int], dict[str, str]]:
    """The age to show each scholar at, by default their latest, and why the others have none."""
    found = sqlfiles.rows(con, "ways.ages", benchmark=benchmark, scholars=list(scholars))
    careers = {scholar: (oldest, latest) for scholar, oldest, latest in found}
    clock = _definition(con, benchmark).options.clock
    ages, lacking = {}, {}
    for scholar in scholars:
        if scholar not in careers:
            start = f"no {clock} or " if clock else ""
            lacking[scholar] = f"has {start}no paper up to the last year"
        elif wanted is None or 1 <= wanted <= careers[scholar][0]:
            ages[scholar] = wanted or careers[scholar][1]
        else:
            lacking[scholar] = f"has no year {wanted}"
    return ages, lacking


def required_ages(
    con: DuckDBPyConnection, benchmark: str, scholars: Sequence[str], wanted: int | None
) -> dict[str, int]:
    if repeated := [scholar for scholar in scholars if scholars.count(scholar) > 1]:
        raise CitesqlError(f"The scholar {repeated[0]} is named twice. Name each one once.")
    ages, lacking = ages_reached(con, benchmark, scholars, wanted)
    for scholar, why in lacking.items():
        reached = sqlfiles.rows(con, "ways.ages", benchmark=benchmark, scholars=[scholar])
        cure = f" Give an --age from 1 to {reached[0][1]}." if reached else ""
        raise CitesqlError(f"The career of {scholar} {why}.{cure}")
    return ages


def by_scoring(
    con: DuckDBPyConnection, benchmark: str, ages: Mapping[str, int]
) -> dict[bool, dict[str, int]]:
    """The scholars, by whether the benchmark must be scored from totals to give them a standing."""
    found = sqlfiles.rows(con, "ways.need_estimates", benchmark=benchmark, **_asked(ages))
    needy = {scholar for (scholar,) in found}
    groups: dict[bool, dict[str, int]] = {}
    for scholar, age in ages.items():
        groups.setdefault(scholar in needy, {})[scholar] = age
    return groups


@contextmanager
def counting(
    con: DuckDBPyConnection,
    benchmark: str,
    ages: Mapping[str, int],
    from_totals: bool,
    queries: Iterable[str] = (),
) -> Iterator[Counted]:
    """Rank each scholar at their age in every way. The named `queries` will run on the ranking."""
    defined = _definition(con, benchmark)
    own = defined.options
    if from_totals:
        own = replace(own, paper_score="latest", hindsight=False)
    others = _variations(own)
    refused = {}
    if defined.is_imported:
        refused = dict.fromkeys(others, "an imported benchmark holds only its own way of counting")
    elif SHARED in others and not _knows_author_counts(con):
        refused = {SHARED: NO_AUTHOR_COUNTS}
    # No benchmark of a user's has a name that begins with a space.
    ranked = {f" {way}": options for way, options in others.items() if way not in refused}
    with ExitStack() as stack:
        ranking, found = con, {}
        if ranked:
            messages.progress("Ranking in each way of counting")
            scratch = stack.enter_context(Scratch(con, []))
            estimate = {benchmark: own} if from_totals else {}
            again = _rank(scratch, benchmark, ranked | estimate, ages, from_totals, queries)
            ranking = again if from_totals else con
            found = _standings(again, ranked, ages)
        found |= _standings(ranking, [benchmark], ages)
        result = Counted(ranking, {}, {})
        for scholar, age in ages.items():
            whose = {"scholar": scholar, "benchmark": benchmark, "age": age}
            sets = records(query(ranking, "scholar_peers", nearest=FEW_PEERS, **whose))
            result.peer_sets[scholar] = {row["peer_set"]: row for row in sets}
            first = found[benchmark, scholar]
            result.ways[scholar] = [
                _way(DEFINED, first, first),
                _among_contemporaries(first, result.peer_sets[scholar], defined.is_imported),
                *(
                    _way(way, found.get((f" {way}", scholar)), first, refused.get(way))
                    for way in others
                ),
            ]
        yield result


def query(con: DuckDBPyConnection, name: str, **given: Any) -> DuckDBPyConnection:
    """Run the built-in query, since a user's own of the same name must not change these results."""
    named = named_queries.built_in()[name]
    return con.execute(named.sql, named.bind(given))


def records(result: DuckDBPyConnection) -> list[Row]:
    """The rows of the statement that has just run."""
    names = [name for name, *_ in result.description or ()]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def _definition(con: DuckDBPyConnection, benchmark: str) -> benchmark_store.Benchmark:
    found = benchmark_store.definition(con, benchmark, is_settled=True)
    assert found is not None
    return found


def _knows_author_counts(con: DuckDBPyConnection) -> bool:
    """The second question reads every authorship, so it is asked only if need be."""
    questions = ("ways.any_author_count", "ways.any_whole_list")
    return any(sqlfiles.value(con, question) for question in questions)


def _variations(own: Options) -> dict[str, Options]:
    """The benchmark's options, changed for each way that it does not follow already."""
    columns = own.papers_within.split(",") if own.papers_within else []
    is_within_year = "year" in columns or own.paper_score == "latest"
    ways = {
        WITHIN_YEAR: own
        if is_within_year
        else replace(own, papers_within=",".join([*columns, "year"])),
        UNCITED_ZERO: replace(own, uncited="zero"),
        SHARED: replace(own, counting="fractional"),
        # A mean of shares would say how small the teams are, and not how well the papers are cited.
        PER_PAPER: replace(own, aggregate="mean", counting="full"),
        SUMMED: replace(own, aggregate="sum"),
    }
    return {way: options for way, options in ways.items() if options != own}


def _rank(
    scratch: Scratch,
    like: str,
    benchmarks: Mapping[str, Options],
    ages: Mapping[str, int],
    whole_careers: bool,
    queries: Iterable[str],
) -> DuckDBPyConnection:
    for name, options in benchmarks.items():
        changes = vars(options) | {"within": options.papers_within}
        scratch.add_unchecked(name, like=like, **changes)
    con = scratch.rank(
        views=[f"cs_derived.{name}" for name in ("benchmark_careers", "benchmark_options")]
    )
    con.execute(sqlfiles.statement("ways.keep_needed", whole_careers=whole_careers, **_asked(ages)))
    scratch.score_from("cs_derived.benchmark_careers", "needed.careers")
    scratch.score_from("cs_derived.authored", "needed.authored")
    texts = [sqlfiles.statement("ways.standings")]
    if whole_careers:
        texts += [named_queries.built_in()[name].sql for name in ("scholar_peers", *queries)]
    else:
        scratch.narrow("cs_derived.career_scores", "age in (select age from needed.asked)")
    if oldest := benchmark_store.listed(con, is_settled=True)[0]["settling_age"]:
        first_ages = sqlfiles.statement("ways.first_ages", oldest=oldest)
        scratch.narrow("cs_derived.ranked_histories", f"first_age <= {oldest}", first_ages)
    # The planner would pair each paper with the ranks of every year before it looks up the paper's own.
    sqlfiles.run(con, "schema.join_as_written")
    scratch.rank(views=models.tables_read("\n".join(texts)))
    sqlfiles.run(con, "schema.join_as_planned")
    return con


def _asked(ages: Mapping[str, int]) -> dict[str, Any]:
    return {"scholars": list(ages), "ages": list(ages.values())}


def _standings(
    con: DuckDBPyConnection, benchmarks: Iterable[str], ages: Mapping[str, int]
) -> dict[tuple[str, str], Row]:
    asked = _asked(ages) | {"benchmarks": list(benchmarks)}
    rows = records(con.execute(sqlfiles.statement("ways.standings"), asked))
    return {(row["benchmark"], row["scholar_id"]): row for row in rows}


def _among_contemporaries(defined: Row, peer_sets: Mapping[str, Row], is_imported: bool) -> Row:
    nearest = peer_sets.get("nearest")
    if is_imported:
        return _way(CONTEMPORARIES, None, defined, "an imported benchmark holds no starting years")
    if nearest is None or nearest["peers"] == defined["peers"]:
        why = f"narrowing to the {FEW_PEERS} who began nearest in time would leave out no peer"
        return _way(CONTEMPORARIES, None, defined, why)
    found = {name: nearest[name] for name in ("peers", "median_score")}
    return _way(CONTEMPORARIES, defined | found | {"percentile": nearest["p5_percentile"]}, defined)


def _way(way: str, found: Row | None, defined: Row, refusal: str | None = None) -> Row:
    found = found or dict.fromkeys(defined)
    if refusal:
        reason: str | None = refusal
    elif (
        way == SHARED
        and defined["score"] is not None
        and (found["score"] is None or found["peers"] < (1 - MOST_PEERS_LOST) * defined["peers"])
    ):
        reason = NO_AUTHOR_COUNTS
    elif found["score"] is None:
        reason = "a paper lacks its citations, or papers to be ranked among"
    elif found["peers"] <= found["is_member"]:
        reason = "no other peer has a known score"
    else:
        reason = None
    return {
        **{name: defined[name] for name in ("scholar_id", "name")},
        "way": way,
        "percentile": None if reason else found["percentile"],
        "peers": None if reason else found["peers"],
        "score": found["score"],
        "median_score": None if reason else found["median_score"],
        "reason": reason,
        **{name: defined[name] for name in ("age", "is_estimated", "age_counts_from", "benchmark")},
    }
