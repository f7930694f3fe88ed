-- Expressions that several definitions use. Each call is written out when the definition is built,
-- because a macro in a view fails in some clients. The first line names the arguments.

-- name: mid_rank
-- value, below, level, peers, uncited
case
    when $peers = 0 then null
    when $value = 0 and $uncited = 'zero' then 0
    else ($below + $level / 2) / $peers
end

-- name: top_share
-- percent, below, level, peers
-- Those level with each other at the threshold share the places that are left.
case
    when $peers = 0 then null
    when 100 * ($peers - $below - $level) >= $percent * $peers then 0
    when 100 * ($peers - $below) <= $percent * $peers then 1
    else ($percent * $peers - 100 * ($peers - $below - $level)) / (100 * $level)
end

-- name: wilson_low
-- share, peers
-- 1.96 is the normal quantile for 95%, and 3.84 is its square.
(
    2 * $peers * $share + 3.8414588206941254e0
    - 1.959963984540054e0 * sqrt(3.8414588206941254e0 + 4 * $peers * $share * (1 - $share))
) / (2 * ($peers + 3.8414588206941254e0))

-- name: wilson_high
-- share, peers
1 - wilson_low(1 - $share, $peers)

-- name: score_of
-- aggregate, total, middle, papers
-- From the sum and the median of the papers' parts, in units of 1e-17.
round(
    case
        when $papers = 0 then 0
        when $aggregate = 'sum' then cast($total as double)
        when $aggregate = 'mean' then cast($total as double) / $papers
        else $middle
    end / 1e17,
    9
)

-- name: group_id_of
-- cells
cast('0x' || substr(md5(cast(to_json($cells) as varchar)), 1, 15) as bigint)

-- name: group_label_of
-- cells
array_to_string([coalesce(cell, '(none)') for cell in $cells], ', ')

-- name: code_of
-- indicator
-- A look-up scans scholar_ranks for it three times, which is far faster on numbers than on text.
case $indicator when 'p5_score' then 1 when 'citations' then 2 when 'h_index' then 3 end

-- name: bucket_of
-- value, scale
-- Unlike a logarithm, a root is rounded alike by the machine that builds and the one that reads.
cast(floor($scale * sqrt($value)) as bigint)

-- name: peers_below
-- own, below, peers
-- From the row of scholar_ranks at or next above one's own value, if there is one.
case when $own is not null then coalesce($below, $peers, 0) end

-- name: peers_level
-- own, value, level
case when $own = $value then $level when $own is not null then 0 end
