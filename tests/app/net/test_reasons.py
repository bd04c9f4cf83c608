"""What the player reads when a board is refused. These hold the engine to the words we look for."""

import pytest

PASTED = {
    "5x5:123": "Клеток на поле 5x5 — 25, а в этом ID — 3.",
    "3x3w:1234567899": "Клеток на поле 3x3 — 9, а в этом ID — 10.",
    "2x2:8cz3": "На месте плитки 3 в этом ID стоит 'z'",
    "9x9#12345": "Это не поле, а зерно",
    "good {morning}": "Здесь нет ID поля.",
    "2x2:1,1,2,0": "ровно один раз. Повторяются: 1. Не хватает: 3.",
    "2x2:1,2,0": "а в этом ID — 3. Скопируйте его заново, целиком. Не хватает: 3.",
    "1 2/3 9": "Слишком велики: 9. Не хватает: 0.",
    "8 2 0/4 6 1/3 7": "в ряду 3 чисел 2, а в первом — 3.",
    "1 2 3 4 0": "Получилось поле 5x1",
    "0x5:1": "Проверьте, тот ли это файл и цел ли он. Подробности по-английски:",
}
TYPED = {
    "": "Здесь нет чисел.",
    "1 2/x 0": "'x' — не номер фишки.",
    "2x2:8c23": "Это поле для Net.",
    "0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0": "Повторяются: 0. Не хватает: 1, 2, 3, 4, 5, 6, 7, 8, ….",
}


def test_what_is_pasted_or_opened_is_refused_in_russian(launch, tmp_path):
    d = launch(language="ru", size=(360, 640))
    from netapp import sources

    files = {tmp_path / "gone.sav": "Нет такого файла", tmp_path: "Это папка"}
    for source, reason in (PASTED | files).items():
        sources.open_source(d.app, source)
        d.wait(lambda: d.shows("Не удалось открыть"))
        assert reason in d.texts()[1], source
        assert d.faults() == []
        d.press("Понятно")


@pytest.mark.parametrize(("text", "reason"), TYPED.items())
def test_a_typed_position_is_refused_in_russian(launch, text, reason):
    d = launch("2x2:2,1,3,0", language="ru")
    d.wait(lambda: d.shows("Ввести"))
    d.press("Ввести")
    d.type(text)
    d.press("Хорошо")
    assert reason in d.texts()[1]
