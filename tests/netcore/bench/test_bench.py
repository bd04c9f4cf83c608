"""`netcore bench` reports what its clock says. The clock is a stand-in, so nothing is timed."""

import pytest

from netcore._bench import processes, races, report
from netcore._cli import run


@pytest.fixture
def commands(monkeypatch):
    """Every process of ours takes one second, and every one of the peer's two."""
    ran = []

    def seconds(command, output=None):
        ran.append(command)
        if output:
            output.write_bytes(bytes(2_000_000))
        return 2 if command[0] == "sgt-net" else 1

    monkeypatch.setattr(report, "seconds", seconds)
    monkeypatch.setattr(report, "seconds_together", lambda command, copies: 1)
    return ran


def test_ratios_come_from_both_rates(commands, monkeypatch, capsys):
    monkeypatch.setattr(report, "find_peer", lambda: "sgt-net")
    assert run(["bench", "--scale", "0.5"]) == 0
    lines = capsys.readouterr().out.splitlines()
    direct = next(line for line in lines if line.startswith(races.DIRECT.name))
    assert direct.split()[2:5] == ["5,000,000", "1,250", "4,000"]
    assert ["sgt-net", "--generate", "2500", "9x9#1"] in commands


def test_a_search_gets_no_ratio_to_a_peer_that_cannot_search(commands, monkeypatch, capsys):
    monkeypatch.setattr(report, "find_peer", lambda: "sgt-net")
    assert run(["bench"]) == 0
    deep = [line for line in capsys.readouterr().out.splitlines() if "depth" in line]
    assert len(deep) == 3
    assert all(line.endswith(" 2,500       -  the peer cannot be asked for these") for line in deep)


def test_without_the_peer_it_names_the_package(commands, monkeypatch, capsys):
    monkeypatch.setattr(report, "find_peer", lambda: None)
    assert run(["bench"]) == 0
    assert "sgt-puzzles" in capsys.readouterr().out
    assert all(command[0] != "sgt-net" for command in commands)


def test_a_real_command_is_run_and_its_failure_reported(tmp_path):
    processes.seconds(races.DEFAULT.command(3), tmp_path / "boards.txt")
    assert len((tmp_path / "boards.txt").read_text().split()) == 3
    processes.seconds_together(races.DEFAULT.command(3), 2)
    with pytest.raises(OSError, match="not a size"):
        processes.seconds([*processes.OURS, "generate", "nine"])


def test_a_scale_out_of_range_is_wrong_usage(capsys):
    assert run(["bench", "--scale", "0"]) == 2
    assert "scale" in capsys.readouterr().err
