"""What a book says, in each of its languages."""
# ruff: noqa: RUF001

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple


class Words(NamedTuple):
    untitled: str
    tagline: str
    counted: Callable[[int], str]
    grades: dict[str, str]
    how_to_play: str
    puzzles: str
    solutions: str
    par: str
    wraps: str
    time: str
    solutions_on: str
    aim: str
    example: tuple[str, str, str]
    pieces: tuple[str, str, str, str, str]
    rules: tuple[tuple[str, str], ...]
    features: dict[str, tuple[str, str]]


def _russian_count(count: int) -> str:
    ones = 0 if 11 <= count % 100 <= 14 else count % 10
    return f"{count} головолом{'ка' if ones == 1 else 'ки' if 2 <= ones <= 4 else 'ок'}"


ENGLISH = Words(
    untitled="Net",
    tagline="Join every computer to the server.",
    counted=lambda count: f"{count} puzzle{'' if count == 1 else 's'}",
    grades={"easy": "easy", "medium": "medium", "hard": "hard", "guess": "takes a guess"},
    how_to_play="How to play",
    puzzles="Puzzles",
    solutions="Solutions",
    par="par {}",
    wraps="wraps",
    time="Time",
    solutions_on="Solutions: page {}",
    aim=(
        "Each square holds one piece of cable, shown small in its corner. Draw that piece through"
        " the square’s centre, turned whichever way you need, so that every square is joined to the"
        " red server. No cable may end loose, and none may form a loop. Each puzzle has exactly one"
        " solution."
    ),
    example=("The puzzle", "Starting at the border", "The solution"),
    pieces=("Computer", "Straight", "Corner", "Tee", "Server"),
    rules=(
        (
            "Work inwards",
            "No cable points at the border, so a straight or a tee beside it fits only one way."
            " Each square that you draw tells its neighbours where a cable comes in, and where none"
            " can. That is all an easy puzzle needs.",
        ),
        (
            "No loops, no islands",
            "Never join two squares that are already connected. Never seal a group off from the"
            " rest: two computers, for one, cannot face each other. Medium puzzles need this.",
        ),
        (
            "What if?",
            "In a hard puzzle, suppose one position and follow it lightly in pencil. If it runs"
            " into a dead end, a loop or an island, that position is ruled out.",
        ),
        (
            "Par",
            "The fewest quarter turns that take the small pictures to the solution. It is the score"
            " to match when the same board is played on a screen.",
        ),
    ),
    features={
        "wrap": (
            "Wrapping",
            "A dashed edge is no border: a cable that leaves on one side comes back on the other.",
        ),
        "walls": ("Walls", "No cable crosses a thick grey line."),
        "holes": ("Holes", "A shaded square has no piece, and no cable enters it."),
    },
)

RUSSIAN = Words(
    untitled="Сеть",
    tagline="Подключите все компьютеры к серверу.",
    counted=_russian_count,
    grades={"easy": "лёгкая", "medium": "средняя", "hard": "трудная", "guess": "нужен перебор"},
    how_to_play="Как играть",
    puzzles="Головоломки",
    solutions="Ответы",
    par="норма {}",
    wraps="без краёв",
    time="Время",
    solutions_on="Ответы: стр. {}",
    aim=(
        "В каждой клетке лежит отрезок кабеля: он показан в её углу. Нарисуйте его через центр"
        " клетки, повернув как нужно, чтобы все клетки соединились с красным сервером. Свободных"
        " концов и колец быть не должно. У каждой головоломки ровно одно решение."
    ),
    example=("Головоломка", "Начинаем с краёв", "Решение"),
    pieces=("Компьютер", "Прямая", "Уголок", "Тройник", "Сервер"),
    rules=(
        (
            "От краёв к центру",
            "Кабель не может упираться в край, поэтому прямая и тройник у края встают только одним"
            " способом. Каждая готовая клетка подсказывает соседям, где кабель есть, а где его нет."
            " Для лёгких головоломок этого достаточно.",
        ),
        (
            "Без колец и островов",
            "Не соединяйте клетки, которые уже связаны. Не отрезайте группу от остальных: например,"
            " два компьютера не могут смотреть друг на друга. Без этого не решить средние.",
        ),
        (
            "А что, если?",
            "В трудной головоломке предположите одно положение и наметьте следствия карандашом."
            " Если выйдет тупик, кольцо или остров, это положение исключено.",
        ),
        (
            "Норма",
            "Наименьшее число поворотов на четверть оборота от маленьких картинок до решения."
            " На него равняются, когда играют на экране.",
        ),
    ),
    features={
        "wrap": (
            "Поле без краёв",
            "Пунктир — не граница: кабель, ушедший за одну сторону, выходит с противоположной.",
        ),
        "walls": ("Стены", "Кабель не пересекает толстую серую линию."),
        "holes": ("Пустые клетки", "В закрашенной клетке ничего нет, и кабель в неё не заходит."),
    },
)

WORDS = {"en": ENGLISH, "ru": RUSSIAN}
