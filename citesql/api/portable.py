"""Taking a benchmark's distributions to another database, and ranking against them there."""

import os
from dataclasses import asdict
from dataclasses import replace as changed
from pathlib import Path

from citesql.api import benchmarks, rebuilding, targets
from citesql.api.connecting import open_current
from citesql.build import benchmark_store, self_citations
from citesql.build.benchmark_names import check_name
from citesql.db import benchmark_file, database, lookup, sqlfiles
from citesql.db.benchmark_file import Origin
from citesql.db.database import Database
from citesql.errors import CitesqlError


def export_benchmark(name: str, path: str | os.PathLike[str], *, db: Database = None) -> None:
    """Write how many of a benchmark's members have each value at each age, and its options.

    The file holds no id, name or condition, and each group only as a number.
    """
    output = Path(path).expanduser()
    targets.check_target(output, db)
    with open_current(db) as con:
        name = lookup.find_benchmark(con, name)
        definition = benchmark_store.definition(con, name, is_settled=True)
        assert definition is not None
        if indicator := definition.options.indicator:
            raise CitesqlError(
                f"The benchmark {name!r} scores papers by {indicator}, and a benchmark file holds only "
                "counts of citations. Export one without --indicator."
            )
        peers = con.sql(
            sqlfiles.statement("portable.peers"), params={"name": name}
        ).to_arrow_table()
        if not peers.num_rows:
            raise CitesqlError(
                f"Nothing is ranked in the benchmark {name!r}, so there is nothing to export."
            )
        origin = Origin(*sqlfiles.rows(con, "portable.origin", name=name)[0])
    with targets.writing(output) as draft:
        benchmark_file.write(draft, origin, definition.options, peers.to_batches)


def import_benchmark(
    path: str | os.PathLike[str],
    *,
    name: str | None = None,
    replace: bool = False,
    db: Database = None,
) -> str:
    """Rank every paper and scholar against an exported benchmark, as outsiders. Returns its name.

    That is the name it had, unless one is given. An exported `all` takes the name of its file.
    """
    file = Path(path).expanduser()
    origin, options, peers = benchmark_file.read(file)
    if name is None:
        name = file.name.partition(".")[0] if origin.benchmark == "all" else origin.benchmark
        name = "imported_all" if name.lower() in ("", "all") else name
    check_name(name)
    with database.transaction(db) as transaction:
        con = transaction.con
        rebuilding.upgrade(con)
        if benchmark_store.definition(con, name) and not replace:
            raise CitesqlError(
                f"There is a benchmark {name!r} already. Give another --name, or add --replace."
            )
        if origin.self_citations != self_citations.setting(con):
            raise CitesqlError(
                f"The counts in {file} {origin.self_citations} self-citations, and this database's "
                f"do not. Run `citesql set self-citations {origin.self_citations}` first."
            )
        benchmark_store.store(con, name, None, None, options)
        origin = changed(origin, benchmark=name)
        sqlfiles.run(con, "portable.add", path=str(file.resolve()), **asdict(origin))
        con.register("exported_peers", peers)
        sqlfiles.run(con, "portable.add_peers", name=name)
        benchmarks.rank_against(con, name)
    return name
