"""Files and folders on any file system that the session can reach, through Hadoop's interface."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyspark.sql import SparkSession

from citesql.places import short_path

SCHEME = re.compile(r"[a-z][a-z0-9+.-]+:/")


@dataclass(frozen=True)
class Location:
    spark: SparkSession
    uri: str

    @classmethod
    def of(cls, spark: SparkSession, path: str | os.PathLike[str]) -> "Location":
        """A path without a scheme is local, whatever the cluster's default file system is."""
        text = os.fspath(path)
        uri = text if SCHEME.match(text) else f"file:{Path(text).expanduser().resolve()}"
        return cls(spark, cls(spark, uri)._path.toString())

    def __truediv__(self, name: str) -> "Location":
        return Location(self.spark, f"{self.uri.rstrip('/')}/{name}")

    def __str__(self) -> str:
        is_local = self.uri.startswith("file:")
        return short_path(Path(self.uri.removeprefix("file:"))) if is_local else self.uri

    @property
    def name(self) -> str:
        return self.uri.rpartition("/")[2]

    @property
    def parent(self) -> "Location":
        return Location(self.spark, self.uri.rpartition("/")[0])

    @property
    def pattern(self) -> str:
        """For Spark's readers, which take every path for a glob."""
        return re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", self.uri)

    def exists(self) -> bool:
        return bool(self._system.exists(self._path))

    def is_folder(self) -> bool:
        return self.exists() and bool(self._system.getFileStatus(self._path).isDirectory())

    def files(self) -> Iterator[tuple["Location", int]]:
        """Each file here or below, with its size."""
        entries = self._system.listStatus(self._path)
        for uri, entry in sorted((entry.getPath().toString(), entry) for entry in entries):
            found = Location(self.spark, uri)
            yield from found.files() if entry.isDirectory() else [(found, entry.getLen())]

    def path_from(self, folder: "Location") -> str:
        return self.uri.removeprefix(folder.uri)

    def delete(self) -> None:
        self._system.delete(self._path, True)

    def rename(self, target: "Location") -> None:
        if target.exists() or not self._system.rename(self._path, target._path):
            raise OSError(f"{self} could not be renamed to {target}")

    def download(self, local: Path) -> None:
        self._system.copyToLocalFile(False, self._path, Location.of(self.spark, local)._path, True)

    def upload(self, local: Path) -> None:
        self._system.copyFromLocalFile(Location.of(self.spark, local)._path, self._path)

    @property
    def _path(self) -> Any:
        jvm: Any = self.spark._jvm
        return jvm.org.apache.hadoop.fs.Path(self.uri)

    @property
    def _system(self) -> Any:
        return self._path.getFileSystem(self.spark._jsparkSession.sessionState().newHadoopConf())
