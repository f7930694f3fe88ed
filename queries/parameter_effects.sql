-- How the model's curve changes as each parameter varies (Wang, Song and Barabási, Fig. 1G).
--
-- Fitness and longevity take 0.5 to 2 times the value given; immediacy moves the impact time likewise.
--
-- $fitness number = 2: The fitness of the middle curve.
-- $immediacy number = 1.5: Its immediacy.
-- $longevity number = 1: Its longevity.
-- $years integer = 30: The last age shown.
-- $m number = 30: The model's constant.
with settings as (
    select
        varied,
        $fitness * case when varied = 'fitness' then factor else 1 end as fitness,
        $immediacy + case when varied = 'immediacy' then ln(factor) else 0 end as immediacy,
        $longevity * case when varied = 'longevity' then factor else 1 end as longevity
    from unnest(['fitness', 'immediacy', 'longevity']) as parameters (varied)
    cross join (select 2 ** (step / 2) as factor from range(-2, 3) as steps (step)) as factors
)

select
    varied,
    fitness,
    immediacy,
    longevity,
    age,
    wsb_curve(age - 0.5, fitness, immediacy, longevity, $m) as citations,
    wsb_curve(age - 0.5, fitness, immediacy, longevity, $m)
    - wsb_curve(greatest(age - 1.5, 0), fitness, immediacy, longevity, $m) as yearly_citations
from settings
cross join range(1, $years + 1) as ages (age)
order by varied, fitness, immediacy, longevity, age
