-- One row per benchmark: its row of benchmark_keys, with the paper score settled. Where that was
-- left open it is p5, unless totals would give over a tenth of the members a score that they lack.
-- A paper's score stops changing at `settling_age`; a mean, median or max never does.
with shares as (
    select benchmark_key, count(helped.scholar_key) / count(*) as helped, 1 as preference
    from cs_derived.benchmark_scholars
    semi join cs_derived.career_spans using (scholar_key)
    left join cs_derived.helped_scholars as helped using (scholar_key)
    group by benchmark_key
{% if db.has_rows("cs_derived.totals_only") %}
    -- A benchmark without scholars, such as a journal's papers, goes by its papers.
    union all
    select benchmark_key, count(totals_only.citations) / count(*), 0
    from cs_derived.benchmark_papers
    left join cs_derived.totals_only using (paper_key)
    group by benchmark_key
{% endif %}
),

scores as (
    select
        benchmarks.*,
        case
            when stated_score <> 'auto' then stated_score
            when helped > 0.1 and not hindsight and paper_indicator is null then 'latest'
            else 'p5'
        end as paper_score
    from cs_derived.benchmark_keys as benchmarks
    left join (select benchmark_key, arg_max(helped, preference) as helped from shares group by benchmark_key) as needs
        using (benchmark_key)
)

select
    scores.*,
    case paper_score when 'p5' then 5 when 'p10' then 10 end as settling_age,
    paper_score = 'latest' as uses_totals,
    -- Totals compare only among papers of one year.
    case
        when paper_score = 'latest' and not list_contains(string_split(coalesce(papers_within, ''), ','), 'year')
            then concat(papers_within || ',', 'year')
        else papers_within
    end as papers_grouped_by
from scores
