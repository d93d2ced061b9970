"""Writers that meet, links that lead to one file, and streams that are no files."""

import os
import subprocess
import threading
from pathlib import Path

import pytest
from helpers import COMMAND, contents, pair, read, refusal, tree, write

import opdiff


def at_once(*jobs):
    """Run the jobs in threads; returns the numbers of those that succeeded."""
    start, succeeded = threading.Barrier(len(jobs)), []

    def attempt(number):
        start.wait()
        try:
            jobs[number]()
        except opdiff.OpdiffError:
            return
        succeeded.append(number)

    threads = [threading.Thread(target=attempt, args=(number,)) for number in range(len(jobs))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return succeeded


def test_changelog_updates_at_once_all_arrive():
    results = [opdiff.changelog(*pair("[a]", "[a, b]"), version=f"1.{number}") for number in range(6)]
    log = write("CHANGELOG.md", "# Changelog\n")
    assert len(at_once(*(lambda result=result: opdiff.update_changelog(result, log) for result in results))) == 6
    assert all(f"## [1.{number}]" in read(log) for number in range(6))


@pytest.mark.parametrize("has_configuration", [True, False])
def test_waivers_accepted_at_once_all_arrive(has_configuration):
    if has_configuration:
        write("opdiff.toml", "")
    new = write("new.yaml", "[a]")
    olds = [write(f"old{number}.yaml", f"[a, gone{number}]") for number in range(6)]
    assert len(at_once(*(lambda old=old: opdiff.check(old, new, accept="Meant.") for old in olds))) == 6
    assert all(f'op = "gone{number}"' in read("opdiff.toml") for number in range(6))


def test_of_migrations_at_once_only_one_succeeds():
    target, old = write("ours.yaml", "[a, m]"), write("old.yaml", "[a]")
    edits = [opdiff.migrate(target, old, write(f"new{number}.yaml", f"[a, n{number}]")) for number in range(6)]
    [winner] = at_once(*(edit.write for edit in edits))
    assert read(target) == f"[a, n{winner}, m]"


@pytest.mark.parametrize("link", [os.symlink, lambda _, path: os.link("ours/x.yaml", path)], ids=["symbolic", "hard"])
@pytest.mark.parametrize("other", ["[a, div]", "[a]"], ids=["both change", "one changes"])
def test_two_paths_to_one_file_are_refused(link, other):
    old, new = tree("old", {"x.yaml": "[a]", "y.yaml": "[a]"}), tree("new", {"x.yaml": "[a, mul]", "y.yaml": other})
    tree("ours", {"x.yaml": "[a]"})
    link("x.yaml", "ours/y.yaml")
    assert "is the same file as" in refusal("migrate", "ours", "--from", old, "--to", new, "--write")
    assert contents("ours") == {"x.yaml": "[a]", "y.yaml": "[a]"}


def test_standard_output_by_name_is_added_to():
    log = write("log.txt", "earlier\n")
    with log.open("ab") as stream:
        subprocess.run([*COMMAND, "diff", *pair("[a]", "[b]"), "-o", "/dev/stdout"], stdout=stream, check=True)
    assert read(log).startswith("earlier\n") and "removed" in read(log)


@pytest.mark.parametrize(
    ("arguments", "closed", "code"),
    [(["diff", "old.yaml", "new.yaml"], 1, 2), (["show", "-"], 0, 2), (["--help"], 1, 2), (["show", "absent"], 2, 2)],
)
def test_a_closed_stream_gives_no_traceback(arguments, closed, code):
    pair("[a]", "[b]")
    done = subprocess.run([*COMMAND, *arguments], preexec_fn=lambda: os.close(closed), capture_output=True, text=True)
    assert done.returncode == code and "Traceback" not in done.stderr
    assert closed == 2 or "Bad file descriptor" in done.stderr


def test_a_closed_standard_error_does_not_stop_a_migration():
    old, new = pair("[a]", "[a, n]")
    command = [*COMMAND, "migrate", write("ours.yaml", "[a, m]"), "--from", old, "--to", new, "--write"]
    subprocess.run(command, preexec_fn=lambda: os.close(2), check=True)
    assert Path("ours.yaml").read_text() == "[a, n, m]"
