"""The process as a whole: odd locales, closed pipes, Ctrl-C, kills and full disks."""

import os
import resource
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest
from helpers import COMMAND, contents, pair, report, run, tree, wheel, write

# Dies as under `kill -9` just before the Nth operation that changes the working folder.
KILLED = """
import os, sys
from opdiff.__main__ import main
left = int(sys.argv.pop(1))
def hook(event, arguments):
    global left
    writes = event in ("os.rename", "os.remove", "os.chmod") or (event == "open" and arguments[2] & os.O_CREAT)
    if writes and "cache" not in str(arguments[0]) and (left := left - 1) < 0:
        os.kill(os.getpid(), 9)
sys.addaudithook(hook)
main()
"""
PADDING = "# " + "x" * 3000 + "\n"


def kills(*arguments):
    """Run a command again and again, killing it one step later each time; yields after each kill."""
    for step in count():
        done = subprocess.run([sys.executable, "-c", KILLED, str(step), *map(str, arguments)], capture_output=True)
        if done.returncode == 0:
            assert step > 1
            return
        assert done.returncode == -signal.SIGKILL, done.stderr
        yield


def with_a_full_disk(*arguments):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], preexec_fn=limit, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 2 and "File too large" in done.stderr and "Traceback" not in done.stderr


def visible(root):
    return {name: text for name, text in contents(root).items() if not name.startswith(".opdiff-")}


@pytest.fixture
def migration():
    old, new = tree("old", {"a.yaml": "[a]", "b.yaml": "[b]"}), tree("new", {"a.yaml": "[a, n]", "b.yaml": "[b, n]"})
    return (
        "migrate",
        tree("ours", {"a.yaml": "[a, m]", "b.yaml": PADDING + "[b, m]"}),
        "--from",
        old,
        "--to",
        new,
        "--write",
    )


def test_a_killed_migration_leaves_each_file_old_or_new(migration):
    before = contents("ours")
    after = {name: text.replace(", m", ", n, m") for name, text in before.items()}
    for _ in kills(*migration):
        assert all(text in (before[name], after[name]) for name, text in visible("ours").items())
    assert visible("ours") == after


def test_after_a_kill_at_any_step_the_same_command_finishes_the_job():
    old = tree("old", {"a.yaml": "[a]", "x/moves.yaml": "[p, q, r]", "gone.yaml": "[g]"})
    new = tree("new", {"a.yaml": "[a, n]", "y/moved.yaml": "[p, q, r, s]", "new.yaml": "[z]"})
    before = {"a.yaml": "[a, m]", "x/moves.yaml": "[m, p, q, r]", "gone.yaml": "[g]"}
    after = {"a.yaml": "[a, n, m]", "y/moved.yaml": "[m, p, q, r, s]", "new.yaml": "[z]"}
    command = "migrate", tree("ours", before), "--from", old, "--to", new, "--write"
    for _ in kills(*command):
        run(*command)
        assert contents("ours") == after
        shutil.rmtree("ours")
        tree("ours", before)


def test_a_full_disk_leaves_a_tree_untouched(migration):
    before = contents("ours")
    with_a_full_disk(*migration)
    assert contents("ours") == before


def test_a_changelog_is_whole_after_a_kill_or_a_full_disk():
    log = write("log/CHANGELOG.md", PADDING)
    command = "changelog", wheel("1.0", {"a.yaml": "[a]"}), wheel("1.1", {"a.yaml": "[b]"}), "--update", log
    with_a_full_disk(*command)
    assert contents("log") == {"CHANGELOG.md": PADDING}
    for _ in kills(*command):
        assert log.read_text() == PADDING
    assert "`b`" in log.read_text()


def test_a_snapshot_is_old_or_new_after_a_kill_or_a_full_disk():
    def stored():
        run("snapshot", "verify")
        return report("show", "demo@1")["files"][0]["sections"][""]

    run("snapshot", "add", wheel("1", {"a.yaml": "[old]"}))
    command = "snapshot", "add", wheel("1", {"a.yaml": PADDING + "[new]"}), "--force"
    with_a_full_disk(*command)
    assert stored() == ["old"]
    for _ in kills(*command):
        assert stored() in (["old"], ["new"])
    assert stored() == ["new"]


def test_spaces_and_chinese_under_the_c_locale():
    files = write("旧 的.yaml", "ops: [a]"), write("新 的.yaml", "ops: [a, 算子]")
    done = subprocess.run(
        [*COMMAND, "diff", *files], env={**os.environ, "LC_ALL": "C", "LANG": "C"}, capture_output=True, check=True
    )
    assert "新 的.yaml" in done.stdout.decode() and "ops: 算子" in done.stdout.decode()


def test_a_closed_pipe_is_quiet_and_keeps_the_exit_code():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "diff", *pair("[a]", "[b]"), "--exit-code"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_ctrl_c_is_quiet():
    os.mkfifo("slow.yaml")
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 - a background job inherits it ignored
    with (
        subprocess.Popen([*COMMAND, "show", "slow.yaml"], stderr=subprocess.PIPE, preexec_fn=restore) as process,
        open("slow.yaml", "w"),
    ):
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == (b"", 130)
