"""What the player reads when something is refused, and what a paste opens."""

import ast
import re
from pathlib import Path

import pytest

import netapp
import netcore

# Codes that no file, paste or choice in the game can lead to.
UNREACHABLE = {"ran-out", "share-range", "unknown-shape", "no-shape"}
# Fifteen has words of its own for a system that the player types.
SYSTEMS = {"no-such-tile", "tile-twice", "stage-too-large", "walled-in", "ring", "not-a-system"}

PASTED = {
    "5x5:123": "Клеток на поле 5x5 — 25, а в этом коде — 3.",
    "2x2:8cz3": "На месте клетки 3 в этом коде",
    "9x9#12345": "Это не поле, а начальное число",
    "good {morning}": "Здесь нет кода поля.",
    "2x2:1,1,2,0": "ровно один раз. Повторяются: 1. Не хватает: 3.",
    "2x2:1,2,0": "а в этом коде — 3. Скопируйте его заново, целиком. Не хватает: 3.",
    "1 2/3 9": "Слишком велики: 9. Не хватает: 0.",
    "8 2 0/4 6 1/3 7": "ряд 3 отличается",
    "0x5:1": "Стороны поля должны быть от 1 до 1000.",
    "pentagonal-2x1:0101": "Сетки с названием pentagonal",
    "2x2:1113": "нет решения",
    "5x5m7:679425add358d5682d6487c61": "Это партия в Netslide.",
    "sgtpuzzles:sixteen:2x2:2,4,1,3": "Это партия в Sixteen.",
    b"PK\3\4 and no more": "повреждён",
    b'{"tiles": [1, ': "JSON повреждён",
}
TYPED = {
    "1 2/x y": "Это не позиция.",
    "2x2:8c23": "Это поле «Сети».",
    "0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0": "Повторяются: 0. Не хватает: 1, 2, 3, 4, 5, 6, 7, 8, ….",
}


def codes_in_the_source():
    """Each code that the engine or the game writes out, with the fields that stand beside it."""
    for package in netcore, netapp:
        for file in Path(package.__file__).parent.rglob("*.py"):
            if {"_cli", "_bench"} & set(file.parts) or "code" not in (
                text := file.read_text("utf-8")
            ):
                continue
            for node in ast.walk(ast.parse(text)):
                if isinstance(node, ast.Call):
                    named = {one.arg: one.value for one in node.keywords}
                elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
                    named = {ast.unparse(node.targets[0]): node.value}
                else:
                    continue
                if isinstance(named.get("code"), ast.Call):  # it passes another error's code on
                    continue
                for code in ast.walk(named.get("code", ast.Pass())):
                    if isinstance(code, ast.Constant) and isinstance(code.value, str):
                        yield code.value, set(named)


def test_every_code_that_the_game_can_meet_has_words_and_the_fields_for_them(launch):
    launch(language="ru")
    from netapp.ui.screens.reasons import sentences

    found, known = list(codes_in_the_source()), sentences()
    elsewhere = UNREACHABLE | SYSTEMS | {"other-game"}
    assert {code for code, _fields in found} - elsewhere - set(known) == set()
    assert len(found) > 30
    for code, fields in found:
        wanted = set(re.findall(r"{(\w+)}", known.get(code, "")))
        assert wanted <= fields or None in fields, code  # None is for **fields
    assert [code for code, sentence in known.items() if sentence.isascii()] == []


def test_what_is_pasted_or_opened_is_refused_in_russian(launch, tmp_path):
    d = launch(language="ru", size=(360, 640))
    from netapp.shell import sources

    files = {tmp_path / "gone.sav": "Нет такого файла", tmp_path: "Это папка"}
    for source, reason in (PASTED | files).items():
        sources.open_source(d.app, source)
        d.wait(lambda: d.shows("Не удалось открыть"))
        assert reason in d.texts()[1].replace("\N{NO-BREAK SPACE}", " "), source
        assert source in files or not re.search("[a-z]{2} [a-z]{2}", d.texts()[1]), "some English"
        d.press("Понятно")


@pytest.mark.parametrize(("text", "reason"), TYPED.items())
def test_a_typed_position_is_refused_in_russian(launch, text, reason):
    d = launch("2x2:2,1,3,0", language="ru")
    d.wait(lambda: d.shows("Ввести"))
    d.press("Ввести")
    d.type(text)
    d.key("enter")
    assert reason in d.texts()[1]


def test_a_paste_is_read_as_it_is_in_either_games_notations(launch, monkeypatch):
    d, clipboard = launch(reduced_motion=True), []
    monkeypatch.setattr(d.app.device, "paste", clipboard.pop)
    for text, board in {
        "┌╴\n└╴": "2x2:9434",
        "https://example.org/play?id=2x2%3A8c23": "2x2:8c23",
        "   1  2\n4  5  3\n7  8  6": "3x3:0,1,2,4,5,3,7,8,6",
    }.items():
        clipboard.append(text)
        d.key("ctrl+v")
        d.wait(lambda: hasattr(d.screen, "game"))
        assert d.screen.game.board == board
        d.key("escape")
