-- stored: no
select cast(given_last_year as integer) as last_year
