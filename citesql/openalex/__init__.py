"""Fetching works and their citation histories from OpenAlex."""
