"""A member who is their own only peer has the percentile 0.5, which says nothing."""

import pandas as pd

PEERS_OF = {
    "percentile": "peers",
    "p5_percentile": "peers",
    "citations_percentile": "citations_peers",
    "h_index_percentile": "h_index_peers",
}


def unranked(standings: pd.DataFrame) -> pd.DataFrame:
    """A paper's or scholar's rows, with each such percentile and its interval made unknown."""
    rows = standings.copy()
    for percentile in PEERS_OF.keys() & set(rows):
        is_alone = (rows["is_member"] & (rows[PEERS_OF[percentile]] == 1)).fillna(False)
        rows.loc[is_alone, [percentile, f"{percentile}_low", f"{percentile}_high"]] = float("nan")
    return rows
