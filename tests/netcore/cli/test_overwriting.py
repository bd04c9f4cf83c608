"""A command never destroys its input, or replaces a file with nothing."""

import os
from pathlib import Path

import pytest

import netcore
from netcore._cli import run
from tests.netcore.samples import SMALL

TABLE = f"Mine\nid,level\n# the first\n{SMALL},1\n"


@pytest.mark.parametrize(
    "command",
    [
        "convert t.csv -o t.csv",
        "convert t.csv --columns id,level,rating -o ./t.csv",
        "convert link.csv -o t.csv",
        "convert t.csv --split t=0.5,u=0.5 -o {split}.csv",
        "convert 2x2:1111 --exclude t.csv -o t.csv",
        "convert 2x2:1111 --exclude p.npz -o p.npz",
        "convert p.npz --exclude p.npz -o p.npz",
        "convert pack.txt -o pack.txt",
        "show list.svg -o list.svg",
    ],
)
def test_an_output_that_is_an_input_is_refused(cli, command):
    Path("t.csv").write_text(TABLE)
    Path("list.svg").write_text(SMALL)
    os.link("t.csv", "link.csv")
    for name in ("p.npz", "pack.txt"):
        netcore.Pack([SMALL]).save(name, format="npz")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, err = cli(*command.split())
    assert (status, "both an input and the output" in err) == (2, True)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("stream", "mode", "command"), [("stdin", "r", "- -o t.csv"), ("stdout", "a", "t.csv")]
)
def test_so_is_one_that_the_shell_opened(cli, monkeypatch, stream, mode, command):
    Path("t.csv").write_text(TABLE)
    with Path("t.csv").open(mode) as file, monkeypatch.context() as redirected:
        redirected.setattr(f"sys.{stream}", file)
        assert run(["convert", *command.split()]) == 2
    assert Path("t.csv").read_text() == TABLE


@pytest.mark.parametrize(
    "command", ["-", "p.npz --grade hard", f"{SMALL} --take 0", f"{SMALL} --exclude -"]
)
def test_a_file_is_not_replaced_with_nothing(cli, command):
    netcore.Pack([SMALL]).save("p.npz")
    assert cli("convert", *command.split(), "-o", "p.npz").status == 1
    assert len(netcore.load("p.npz")) == 1


def test_the_pictures_of_an_earlier_run_are_mentioned(cli):
    assert "also" not in cli("generate", 3, "-n", 4, "-o", "a[1]/{number}.svg").err
    Path("a[1]/1 and more.svg").touch()
    err = cli("convert", SMALL, "-o", "a[1]/{number}.svg").err
    assert f"3 files that this run did not write, such as {Path('a[1]/2.svg')}" in err


def test_a_loaded_pack_is_saved_over_where_an_open_file_cannot_be_replaced(
    cli, small_chunks, monkeypatch
):
    def replace_as_on_windows(source, target):
        if Path(target).exists() and os.path.samestat(os.fstat(descriptor), os.stat(target)):  # noqa: PTH116
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    boards = list(netcore.generate(5, 100, seed=1))
    netcore.Pack(boards).save("p.npz")
    pack, replace = netcore.load("p.npz"), Path.replace
    descriptor = pack._source.pack._at.args[0]
    monkeypatch.setattr(Path, "replace", replace_as_on_windows)
    pack[:3].save("p.npz")
    assert (list(netcore.load("p.npz")), list(pack)) == (boards[:3], boards)
