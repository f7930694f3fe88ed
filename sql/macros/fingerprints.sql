{# One text for a set of rows in any order. A row's hash only combines those of its cells, so it is
   hashed again, or cells that were swapped between two rows could cancel out. #}
{% set fingerprint = "concat(count(*), ' ', sum(hash(hash(*columns(*)))))" %}
