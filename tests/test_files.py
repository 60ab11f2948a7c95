import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_lexboot.errors import LexbootError
from spacy_lexboot.io import atomic
from spacy_lexboot.io.atomic import atomic_file, atomic_folder

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX processes, links and permissions")


def write_file(path, content="new", **options):
    with atomic_file(path, **options) as draft:
        draft.write_text(content)


def write_folder(path, *names, content="new", **options):
    with atomic_folder(path, "marker", **options) as draft:
        fill(draft, dict.fromkeys(["marker", *names], content))


def fill(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != atomic.MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in found}


def refused(context, message):
    with pytest.raises(LexbootError, match=message), context:
        pytest.fail("The work began.")


def test_a_file_appears_only_at_the_end(tmp_path):
    output = tmp_path / "a" / "b" / "out.jsonl.gz"
    with atomic_file(output) as draft:
        draft.write_text("new")
        assert draft.suffixes == [".jsonl", ".gz"]
        assert not output.exists()
    assert contents(tmp_path) == {"a/b/out.jsonl.gz": "new"}


@pytest.mark.parametrize("error", [KeyboardInterrupt, FileNotFoundError])
def test_a_failed_run_leaves_nothing_and_keeps_its_error(tmp_path, error):
    for context in (atomic_file(tmp_path / "a" / "out"), atomic_folder(tmp_path / "a" / "out", "marker")):
        with pytest.raises(error), context:
            raise error
        assert list(tmp_path.iterdir()) == []


@posix
def test_permissions_are_the_ordinary_ones_or_those_the_user_set(tmp_path):
    fill(tmp_path, {"plain/file": ""})
    for write, name, like in [(write_file, "file", "plain/file"), (write_folder, "folder", "plain")]:
        write(tmp_path / name)
        assert (tmp_path / name).stat().st_mode == (tmp_path / like).stat().st_mode
        (tmp_path / name).chmod(0o700)
        write(tmp_path / name)
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o700


@posix
def test_an_output_that_is_a_link_stays_one(tmp_path):
    for write, name in [(write_file, "file"), (write_folder, "folder")]:
        write(tmp_path / name, content="old")
        (tmp_path / f"{name}-link").symlink_to(name)
        write(tmp_path / f"{name}-link")
        assert (tmp_path / f"{name}-link").is_symlink()
    assert (tmp_path / "file").read_text() == (tmp_path / "folder" / "marker").read_text() == "new"


@posix
def test_no_input_is_overwritten(tmp_path):
    fill(tmp_path, {"data/reviews": "mine", "data/marker": ""})
    data, reviews = tmp_path / "data", tmp_path / "data" / "reviews"
    (tmp_path / "soft").symlink_to(reviews)
    (tmp_path / "hard").hardlink_to(reviews)
    (tmp_path / "alias").symlink_to(data)
    (tmp_path / "links").mkdir()
    (tmp_path / "links" / "one").symlink_to(reviews)
    for name in ("data/reviews", "links/../data/reviews", "soft", "hard", "alias/reviews"):
        refused(atomic_file(tmp_path / name, [None, reviews]), "is the input")
        refused(atomic_file(reviews, [tmp_path / name]), "is the input")
    refused(atomic_file(reviews, [data]), "is inside the input")
    refused(atomic_file(reviews, [tmp_path / "links"]), "is linked from the input")
    refused(atomic_folder(data, "marker", [tmp_path / "alias"]), "is the input")
    refused(atomic_folder(data, "marker", [tmp_path / "soft"]), "holds the input")
    refused(atomic_folder(data / "new", "marker", [data]), "is inside the input")
    assert reviews.read_text() == "mine"


def test_the_wrong_kind_of_output_is_refused(tmp_path, monkeypatch):
    fill(tmp_path, {"theirs/file": "mine"})
    refused(atomic_folder(tmp_path / "theirs", "marker"), "did not make it")
    refused(atomic_folder(tmp_path / "theirs" / "file", "marker"), "is a file")
    refused(atomic_folder("-", "marker"), "standard output")
    refused(atomic_file(tmp_path / "theirs"), "is a folder")
    refused(atomic_file(tmp_path / "theirs" / "file" / "out"), "Cannot write")
    assert contents(tmp_path) == {"theirs/file": "mine"}
    write_folder(tmp_path / "ours")
    monkeypatch.chdir(tmp_path / "ours")
    refused(atomic_folder(".", "marker"), "you are working in it")


def test_a_folder_that_appears_during_the_work_is_not_replaced(tmp_path):
    with pytest.raises(LexbootError, match="did not make it"), atomic_folder(tmp_path / "out", "marker"):
        fill(tmp_path, {"out/file": "mine"})
    assert contents(tmp_path) == {"out/file": "mine"}


@pytest.mark.parametrize("has_manifest", [True, False])
def test_replacing_drops_our_stale_files_and_keeps_the_users(tmp_path, has_manifest):
    output = tmp_path / "out"
    output.mkdir()
    write_folder(output, "part/shard-0", "part/shard-1", content="old")
    theirs = {"notes.txt": "mine", "part/extra": "mine", ".git/HEAD": "mine"}
    fill(output, {**theirs, "cache/index": "stale"})
    if not has_manifest:
        (output / atomic.MANIFEST).unlink()
    for _ in range(2):
        write_folder(output, "part/shard-0", caches=["cache"])
        assert contents(output) == {"marker": "new", "part/shard-0": "new", **theirs}
    assert list(tmp_path.iterdir()) == [output]


def test_a_users_file_is_not_overwritten_by_a_new_one_of_ours(tmp_path):
    write_folder(tmp_path / "out", content="old")
    fill(tmp_path / "out", {"report": "mine"})
    with pytest.raises(LexbootError, match="would overwrite your file"):
        write_folder(tmp_path / "out", "report")
    assert contents(tmp_path / "out") == {"marker": "old", "report": "mine"}


def test_a_run_in_progress_is_not_cleaned_away(tmp_path):
    with atomic_file(tmp_path / "out") as slow:
        slow.write_text("slow")
        write_file(tmp_path / "out", "quick")
    assert contents(tmp_path) == {"out": "slow"}


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_standard_output(capsys, name):
    write_file(name, inputs=["-"])
    assert capsys.readouterr().out == "new"


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_file(tmp_path / "pipe")
    assert os.read(reader, 10) == b"new"
    os.close(reader)


@posix
def test_a_write_that_the_system_cuts_short(tmp_path):
    write_file(tmp_path / "out", "old")
    script = (
        "import resource, sys; from spacy_lexboot.io.atomic import atomic_file\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
        "with atomic_file(sys.argv[1]) as draft: draft.write_text('x' * 5000)"
    )
    run = subprocess.run(
        [sys.executable, "-B", "-c", script, tmp_path / "out"], capture_output=True, text=True
    )
    assert "LexbootError: Cannot write" in run.stderr
    assert contents(tmp_path) == {"out": "old"}


@posix
@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.parametrize(
    ("kind", "start"),
    [("file", "new"), ("file", "replace"), ("folder", "new"), ("folder", "replace"), ("two-step", "replace")],
)
def test_an_interruption_at_any_step_loses_nothing(tmp_path, kind, start, fault):
    if (kind, start) == ("folder", "replace") and not can_exchange(tmp_path):
        pytest.skip("This file system cannot swap two folders.")
    script = Path(__file__).with_name("interrupted_writes.py")
    printed = subprocess.check_output([sys.executable, script, tmp_path, kind, fault, start], text=True)
    *interrupted, finished = map(json.loads, printed.splitlines())

    def whole(content):
        theirs = {"notes": "mine"} if start == "replace" else {}
        return content if kind == "file" else {"marker": content, f"part/{content}": content, **theirs}

    before, after = whole("old") if start == "replace" else None, whole("new")
    assert finished["left"] == after
    assert len(interrupted) > 8
    for result in interrupted:
        assert result["code"] == (-9 if fault == "kill" else 2)
        assert result["recovered"] in (before, after)
        assert result["beside"] == []
    # Without a swap there is one instant between two renames, which the next run repairs.
    gaps = [result for result in interrupted if result["left"] != result["recovered"]]
    assert len(gaps) == ((kind, fault) == ("two-step", "kill"))


def can_exchange(folder):
    fill(folder, {"a/file": "", "b/file": ""})
    return atomic._exchange(folder / "a", folder / "b")
