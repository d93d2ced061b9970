"""Bringing the releases of one command under one profile."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from opdiff.config.profiles import Profile, profile_for, profile_named, sighting_among
from opdiff.config.scope import matches_path
from opdiff.errors import OpdiffError
from opdiff.model import Release
from opdiff.read.mere_code import without_files
from opdiff.sources import Source, read_all
from opdiff.sources.request import Request

log = logging.getLogger("opdiff")


def read_with_one_profile(sources: Sequence[Source], request: Request) -> list[Release]:
    """Read the sides of a command. Where they do not agree on a profile, they are read again with one that is set."""
    releases = read_all(sources, request)
    refuse_probe_beside_files(releases)
    chosen = {release.profile for release in releases if not release.single}
    if len(chosen) < 2:
        return releases
    names = sorted(filter(None, chosen))
    if len(names) > 1:
        log.warning("the sources have different profiles (%s), so none is used", ", ".join(names))
    name = names[0] if len(names) == 1 else None
    # Standard input can be read only once.
    again = [release if release.single else source for source, release in zip(sources, releases, strict=True)]
    releases = read_all(again, structs.replace(request, profile=name or False))
    return [release if release.single else replace(release, profile=name) for release in releases]


def refuse_probe_beside_files(releases: Sequence[Release]) -> None:
    """The two name and describe ops differently, so every op would seem to have changed."""
    probes = [release for release in releases if release.is_probe]
    others = [release for release in releases if release.files and not release.is_probe]
    if probes and others:
        hint = "probe both releases, with `opdiff snapshot add probe:NAME --python EXE`"
        raise OpdiffError(f"a probe cannot be compared with the files of {others[0].origin}; {hint}", probes[0].origin)


def refuse_compiled(releases: Sequence[Release], request: Request) -> None:
    """A wheel whose ops are compiled in must not pass for one that has none, or for its stray YAML files."""
    if request.include or not request.profile:
        return
    for release in releases:
        profile = profile_for(release.name)
        if not (profile and profile.needs_probe) or release.is_probe or _is_snapshot(release):
            continue
        if not any(matches_path(glob, path) for glob in request.configured for path in release.paths):
            hint = f"install it and give `probe:{release.name} --python EXE`, or choose files with --include"
            raise OpdiffError(f"its ops are compiled in, so only a probe can read them; {hint}", release.origin)


def _is_snapshot(release: Release) -> bool:
    return release.origin == f"{release.name}@{release.version}"


def profile_of(releases: Sequence[Release], request: Request) -> Profile | None:
    """The profile with which these releases are to be read."""
    if isinstance(request.profile, str):
        return profile_named(request.profile)
    for release in releases:
        if release.profile and request.profile:
            return profile_named(release.profile)
    return None


def warn_of_missing_files(releases: Sequence[Release], profile: Profile) -> None:
    """A release that keeps its ops elsewhere must not pass for one that has none."""
    for release in releases:
        if not (release.single or release.facts or profile.files_among(release.paths)):
            cause = f"has none of the files that the profile {profile.name} reads, such as {profile.example}"
            log.warning("%s %s; `opdiff init --no-profile` looks for its ops", release.label, cause)


def without_stored_extras(releases: Sequence[Release], request: Request) -> list[Release]:
    """Snapshots may hold files that the profile passes over. Beside a release that lacks them all, they are left out.

    They would otherwise seem to have been added or removed, when they were merely not chosen.
    """
    extras = [_stored_extras(release, request) for release in releases]
    if all(found for found, release in zip(extras, releases, strict=True) if not release.single):
        return list(releases)
    narrowed = []
    for release, found in zip(releases, extras, strict=True):
        if found:
            cause = f"files outside the profile {release.profile} are not compared: {len(found)}"
            log.warning("%s: %s; --no-profile compares them", release.origin, cause)
        narrowed.append(without_files(release, found))
    return narrowed


def _stored_extras(release: Release, request: Request) -> set[str]:
    if not release.profile or not _is_snapshot(release):
        return set()
    return release.files.keys() - set(request.select(release.name, release.paths).paths)


def why_this_profile(release: Release, profile: Profile | None, request: Request) -> str:
    """A line for `show --explain`."""
    if not request.profile:
        return "profile: none, because profiles are turned off"
    if profile is None and release.is_probe:
        return "profile: none, because this is a probe"
    if profile is None and release.single:
        return "profile: none, because this is a single file"
    if profile is None:
        return "profile: none, because neither the package's name nor its paths are known"
    if request.profile == profile.name:
        return f"profile: {profile.name}, because it is configured"
    if profile.is_for(release.name):
        return f"profile: {profile.name}, because the package is named {release.name}"
    if sighting := sighting_among(sorted(release.paths), [profile.name]):
        return f"profile: {profile.name}, because the source holds {sighting.path}"
    return f"profile: {profile.name}, because the source has that package's paths"
