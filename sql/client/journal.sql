-- These run in SQLite.

-- name: create
create table if not exists replies (
    job text, request text, answer text, day text, primary key (job, request)
);

-- name: get
select answer from replies where job = :job and request = :request;

-- name: put
insert or replace into replies values (:job, :request, :answer, :day);

-- name: first_day
select min(day) from replies where job = :job;

-- name: forget
delete from replies where job = :job;

-- name: forget_request
delete from replies where job = :job and request = :request;

-- name: forget_about
delete from replies where job = :job and (instr(request, :id) or instr(answer, :id));

-- name: is_empty
select not exists (select 1 from replies);
