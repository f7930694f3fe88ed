-- What the database holds: its last year, size, benchmarks, files and problems.
with items as (
    select 1 as position, 'database' as topic, 'data' as item, 'simulated' as value
    from v1.corpus
    where is_simulated
    union all
    select 2, 'database', 'last year', concat(
        coalesce(cast(last_year as varchar), 'none yet'),
        case when is_last_year_stated then ' (stated)' when last_year is not null then ' (from the data)' end
    )
    from v1.corpus
    union all
    select
        3, 'database', unnest(['papers', 'scholars', 'citations']),
        cast(unnest([papers, scholars, citations]) as varchar)
    from v1.corpus
    union all
    select 4, 'database', 'schema version', cast(max(version) as varchar)
    from cs_base.migrations
    union all
    select 4.5, 'setting', replace(name, '_', ' '), value
    from cs_base.settings
    -- The user's choices. The table also holds checksums and other bookkeeping.
    where name in (
        'absent', 'all_authors', 'all_types', 'author_lists', 'fit', 'forecast', 'mix_databases', 'mix_dates',
        'self_citations'
    )
    union all
    select 5, 'benchmark', benchmark, concat(scholars, ' scholars, ', papers, ' papers')
    from v1.benchmarks
    union all
    select 6, 'file', source, concat(row_count, ' rows of ', layout, ', through ' || covers_through)
    from v1.sources
    union all
    select 7, 'problem', kind, cast(count(*) as varchar)
    from v1.data_problems
    group by kind
)

select topic, item, value from items order by position, item
