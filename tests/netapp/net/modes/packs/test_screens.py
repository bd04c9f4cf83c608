import zipfile

import numpy as np
import pytest

import netcore
from netapp.net.modes.packs.shelf import STARTER

TINY = ["2x1:11", "2x1:22", "2x1:88"]


@pytest.fixture
def tiny(tmp_path):
    netcore.Pack(TINY, title="[b]Tiny[/b]").save(tmp_path / "tiny.npz")
    return tmp_path / "tiny.npz"


def on_grid(d):
    d.wait(lambda: type(d.screen).__name__ == "GridScreen")
    return d


def to_packs(d):
    d.press("Free play")
    d.press("Packs")


def ticked(d):
    from netapp.net.modes.packs.grid import Cell

    return [cell.name for cell in d.widgets(Cell) if cell.solved]


def solve_by_keyboard(d):
    """Along the one row of a tiny board."""
    board = d.screen.game.state.board
    d.key("left", "left", "left")
    for quarters in d.screen.game.state.position.quarters_to(netcore.solve(board).solution)[0]:
        d.key(*["space"] * (quarters % 4))
        if not d.screen.game.solved:
            d.key("right")
    d.wait(lambda: d.shows("Next"))


def pick(d, path, monkeypatch):
    monkeypatch.setattr(d.app.device, "pick_file", lambda _title, on_file, _error: on_file(path))
    d.press("Open a pack file")


def test_a_pack_is_played_through_and_its_progress_kept(launch, tiny):
    d = on_grid(launch(str(tiny), reduced_motion=True))
    assert d.shows("[b]Tiny[/b]")
    d.press("Board 2")
    solve_by_keyboard(d)
    d.press("Next")
    assert d.screen.game.board == TINY[2]
    d.key("escape")
    assert ticked(d) == ["Board 2"]

    d.restart()
    to_packs(d)
    assert d.shows("1 of 3 solved")
    d.press("[b]Tiny[/b]")
    on_grid(d).press("Play board 3")
    for following in (TINY[2], TINY[0]):  # it goes round the end, and past the solved one
        assert d.screen.game.board == following
        solve_by_keyboard(d)
        d.press("Next")
    assert len(ticked(d)) == 3
    assert d.shows("You have solved the whole pack!")
    assert d.shows("All solved")


def test_a_pack_pages_by_touch_and_key(launch):
    d = launch(str(STARTER))
    assert not on_grid(d).button("Previous page").enabled
    d.press("Next page")
    assert d.shows("21 – 40")
    d.key(*["pagedown"] * 4)
    assert d.shows("81 – 100")
    assert not d.button("Next page").enabled
    d.press("Board 100")
    assert d.screen.game.state.board == netcore.load(STARTER)[99]


def test_any_board_of_a_large_pack_is_a_number_away(launch, tmp_path):
    pack = netcore.generate("3x3", 1_000_000, seed=1)
    pack.save(tmp_path / "million.npz")
    d = on_grid(launch(str(tmp_path / "million.npz"), size=(360, 640)))
    assert d.shows("0 of 1,000,000 solved")
    d.press("Go to a board")
    d.type("0")
    d.press("Play")
    assert d.app.navigator.toast.label.text == "A number from 1 to 1,000,000"
    d.type("999 999")
    d.press("Play")
    assert d.screen.game.state.board == pack[999_998]
    d.key("escape")
    assert d.shows("999,981 – 1,000,000")
    assert d.faults() == []


def test_a_picked_list_stays_until_it_is_removed(launch, tmp_path, monkeypatch):
    (tmp_path / "mine.txt").write_text("\n".join(["2x1:1v1", *TINY]))
    d = launch()
    to_packs(d)
    pick(d, tmp_path / "mine.txt", monkeypatch)
    on_grid(d).press("Play board 1")
    assert d.shows("has no solution")
    d.press("OK")
    assert d.shows("Play board 2")
    d.key("escape")
    assert d.shows("mine")
    d.press("Remove")
    d.press("Remove")
    assert not d.shows("mine")
    assert (tmp_path / "mine.txt").exists()


def test_a_phone_keeps_its_own_copy(launch, tiny, monkeypatch):
    d = launch()
    monkeypatch.setattr(d.app.device, "is_phone", True)
    to_packs(d)
    pick(d, tiny, monkeypatch)
    on_grid(d).key("escape")
    tiny.unlink()
    d.press("[b]Tiny[/b]")
    on_grid(d).key("escape")
    copies = d.app.store.path.parent / "packs"
    assert len(list(copies.iterdir())) == 1
    d.press("Remove")
    d.press("Remove")
    assert list(copies.iterdir()) == []


def test_a_file_that_is_cut_or_gone_gets_a_notice(launch, tiny):
    d = on_grid(launch(str(tiny)))
    d.key("escape")
    to_packs(d)
    tiny.write_bytes(tiny.read_bytes()[:200])
    for reason in ("tiny.npz", "If it has moved"):
        d.press("[b]Tiny[/b]")
        d.wait(lambda: d.shows("This pack cannot be opened"))
        assert d.shows(reason)
        d.press("OK")
        tiny.unlink(missing_ok=True)


def test_damage_deep_in_a_pack_spoils_only_its_own_pages(launch, tmp_path):
    path = tmp_path / "damaged.npz"
    netcore.generate("9x9", 400_000, seed=1, grades="easy,medium").save(path)
    with zipfile.ZipFile(path) as archive:
        second = [entry for entry in archive.infolist() if entry.file_size > 1_000_000][1]
    np.memmap(path)[second.header_offset + 5000] ^= 1
    first_lost = second.file_size // 81 + 10
    d = on_grid(launch(str(path)))
    d.press("Go to a board")
    d.type(str(first_lost))
    d.press("Play")
    assert d.shows("cannot be played")
    d.press("OK")
    assert d.shows("These boards cannot be read")


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("ru", "dark")])
def test_nothing_is_clipped_at_any_size(launch, tiny, language, theme):
    from netapp.net.modes.packs.screen import PacksScreen, open_pack
    from tests.netapp.driver import SIZES

    d = on_grid(launch(str(tiny), language=language, theme=theme))
    d.app.open(PacksScreen(d.app))
    for size in SIZES:
        d.resize(size)
        assert d.faults() == []
        open_pack(d.app, STARTER)
        assert on_grid(d).faults() == []
        d.key("escape")


def test_a_packs_sections_show_with_their_texts_and_tallies(launch, tmp_path):
    (tmp_path / "r.toml").write_text(
        '[[section]]\nname = "[b]Dawn"\ntext = "Begin here."\ncount = 22\nsize = 4\n'
        '[[section]]\nname = "Dusk"\ntext = "End here."\ncount = 3\nsize = 5\n'
    )
    netcore.build(tmp_path / "r.toml").save(tmp_path / "r.npz")
    d = on_grid(launch(str(tmp_path / "r.npz")))
    assert [d.shows(words) for words in ("[b]Dawn", "Begin here.", "Dusk")] == [True, True, False]
    d.press("Sections")
    assert d.shows("0 of 22 solved")
    d.press("Dusk")
    assert [d.shows(words) for words in ("[b]Dawn", "Begin here.", "End here.")] == [1, 0, 1]
