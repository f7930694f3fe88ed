-- The ends of the 95% Wilson interval of a percentile among so many peers.
{{ create }} wilson_low(percentile, peers) as
{{ wilson_low("cast(percentile as double)", "nullif(peers, 0)") }};

{{ create }} wilson_high(percentile, peers) as
{{ wilson_high("cast(percentile as double)", "nullif(peers, 0)") }};
