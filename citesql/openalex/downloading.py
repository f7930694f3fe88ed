"""Estimating what a fetch costs, and downloading its works with their whole histories."""

from citesql import messages
from citesql.errors import CitesqlError, counted
from citesql.ingest.readers.openalex_years import FIRST_COUNTED_YEAR
from citesql.openalex import people, works
from citesql.openalex.client import VALUES_PER_FILTER, Client, Record
from citesql.openalex.early_years import EarlyYears, Yearly
from citesql.openalex.jobs import Job


class NothingFoundError(CitesqlError):
    pass


def estimate(client: Client, job: Job) -> None:
    if job.filter:
        number = works.count(client, job.filter)
        listing = works.pages_for(number)
    else:
        messages.progress(f"Looking up {counted(len(job.people), 'authors')}")
        people.resolve(client, job.people)
        for person in job.people:
            for _, problem in person.problems:
                messages.note(f"Not fetched: {person.label}. {problem[0].upper()}{problem[1:]}.")
        authors = {author["id"]: author for person in job.people for author in person.authors}
        if not authors:
            raise NothingFoundError(
                "No id matches exactly one OpenAlex author, so there is nothing to fetch."
            )
        number = sum(author.get("works_count") or 0 for author in authors.values())
        listing = works.pages_for(number) + (len(authors) - 1) // VALUES_PER_FILTER
    left = "" if client.credits_left is None else f" {client.credits_left:,} are left today."
    messages.note(
        f"Estimated cost: {counted(listing, 'credits')} to list about {counted(number, 'works')}, then "
        f"at most 1 for each work cited before {FIRST_COUNTED_YEAR}, and far less for most.{left}"
    )


def download(client: Client, job: Job, fetched_before: dict[str, Yearly]) -> dict[str, Record]:
    messages.progress("Listing works")
    if job.filter:
        found = works.matching(client, [job.filter])
    else:
        found = works.by_authors(
            client, {id_ for person in job.people for id_ in person.author_ids}
        )
    if not found:
        raise NothingFoundError("OpenAlex has no such works, so there is nothing to load.")
    early = EarlyYears(found, fetched_before)
    if early.credits:
        cost = counted(early.credits, "credits")
        messages.progress(f"Fetching the years before {early.before}: about {cost}")
    early.complete(client)
    return found
