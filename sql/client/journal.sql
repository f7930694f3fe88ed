-- These run in SQLite.

-- name: create
create table if not exists answers (
    job text, request text, answer text, year integer, primary key (job, request)
);

-- name: get
select answer from answers where job = :job and request = :request;

-- name: put
insert or replace into answers values (:job, :request, :answer, :year);

-- name: first_year
select min(year) from answers where job = :job;

-- name: forget
delete from answers where job = :job;

-- name: is_empty
select not exists (select 1 from answers);
