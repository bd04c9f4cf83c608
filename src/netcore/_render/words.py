"""What a book says, in each of its languages."""
# ruff: noqa: RUF001

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple


class Words(NamedTuple):
    untitled: str
    tagline: str
    counted: Callable[[int], str]
    levels: dict[str, str]
    advice: dict[str, str]  # by level, where its chapter opens
    tilings: dict[str, str]
    contents: str
    how_to_play: str
    puzzles: str
    solutions: str
    introduction: str
    notes: str
    chapter: str
    rights: str
    guarantee: str
    wraps: str
    time: str
    solutions_on: str
    aim: str
    example: tuple[str, str, str]
    side_rule: tuple[str, str]
    lessons: str
    pieces: tuple[tuple[str, str], ...]
    features: dict[str, tuple[str, str]]  # a rule is printed only in a book that needs it

    def tiling(self, name: str) -> str:
        return self.tilings.get(name, name)


def _russian_count(count: int) -> str:
    ones = 0 if 11 <= count % 100 <= 14 else count % 10
    return f"{count} головолом{'ка' if ones == 1 else 'ки' if 2 <= ones <= 4 else 'ок'}"


ENGLISH = Words(
    untitled="Net",
    tagline="Join every computer to the server.",
    counted=lambda count: f"{count} puzzle{'' if count == 1 else 's'}",
    levels={
        "easy": "easy",
        "medium": "medium",
        "hard": "hard",
        "expert": "expert",
        "master": "master",
        "guess": "takes a guess",
    },
    advice={
        "easy": "Start at the border, and go side by side.",
        "medium": "When the sides tell no more, look for loops and islands.",
        "hard": "Each needs a what-if, and a move or two will show the answer.",
        "expert": "Follow a what-if three or four moves ahead.",
        "master": "Follow a what-if five moves ahead, or more.",
        "guess": "One what-if is not enough: you will need another inside it.",
    },
    tilings={
        "square": "squares",
        "hexagonal": "hexagons",
        "octagonal": "octagons",
        "triangular": "triangles",
        "etrat": "houses",
        "snubsquare": "pinwheels",
        "cube": "cubes",
        "trihexagonal": "wicker",
        "rhombitrihexagonal": "flowers",
    },
    contents="Contents",
    how_to_play="How to play",
    puzzles="Puzzles",
    solutions="Solutions",
    introduction="Introduction",
    notes="Notes",
    chapter="Chapter {}",
    rights="All rights reserved.",
    guarantee="Every puzzle in this book is proven to have exactly one solution.",
    wraps="wraps",
    time="Time",
    solutions_on="Solutions: page {}",
    aim=(
        "Each cell holds one piece of cable, shown small and pale. Turn the piece in your mind,"
        " and draw its cables from the middle of the cell to its sides, so that every cell is"
        " joined to the server, which has a ring round it. No cable may end loose, and none may"
        " form a loop. Each puzzle has exactly one solution."
    ),
    example=("The puzzle", "The first steps", "The solution"),
    side_rule=(
        "Side by side",
        "A side has a cable for both of its cells, or for neither. Cross the sides that have none;"
        " the border never has one. Then think of every way that a piece still fits: whatever those"
        " ways share is certain, even before you know the whole piece.",
    ),
    lessons="On squares, these are all the cases. Grey is known, and black follows.",
    pieces=(
        ("Computer", "One cable leaves three sides empty. Three empty sides leave one cable."),
        ("Straight", "Opposite sides are alike, so any one known side settles it."),
        ("Corner", "Opposite a cable is an empty side. Opposite an empty side is a cable."),
        ("Tee", "Three cables leave one side empty. One empty side leaves three cables."),
    ),
    features={
        "loops": (
            "No loops, no islands",
            "Never join two cells that are already connected. Never seal a group off from the"
            " rest: two computers, for one, cannot face each other. Medium puzzles need this.",
        ),
        "what if": (
            "What if?",
            "Suppose one position and follow it lightly in pencil. If it runs into a dead end, a"
            " loop or an island, that position is ruled out. Hard puzzles need this, and the"
            " harder the puzzle, the further you must follow it.",
        ),
        "tilings": (
            "Turning",
            "A piece turns one side of its cell at a time. It keeps the gaps between its cables,"
            " and is never mirrored.",
        ),
        "cube": (
            "Cubes",
            "A cube’s face is a square seen at a slant. A sharp corner piece and a wide one are the"
            " same piece, and turn into each other.",
        ),
        "wrap": (
            "Wrapping",
            "A dashed edge is no border: a cable that leaves on one side comes back on the other.",
        ),
        "letters": (
            "Letters",
            "A cable that leaves at a letter comes back at the same letter, across the board.",
        ),
        "walls": ("Walls", "No cable crosses a thick grey line."),
        "holes": ("Holes", "A shaded cell has no piece, and no cable enters it."),
    },
)

RUSSIAN = Words(
    untitled="Сеть",
    tagline="Подключите все компьютеры к серверу.",
    counted=_russian_count,
    levels={
        "easy": "лёгкий",
        "medium": "средний",
        "hard": "трудный",
        "expert": "эксперт",
        "master": "мастер",
        "guess": "нужен перебор",
    },
    advice={
        "easy": "Начните с края и идите от стороны к стороне.",
        "medium": "Когда стороны больше ничего не подсказывают, ищите кольца и острова.",
        "hard": "В каждой нужно предположение, но ответ виден через ход или два.",
        "expert": "Проверяйте предположение на три-четыре хода вперёд.",
        "master": "Проверяйте предположение на пять ходов вперёд и дальше.",
        "guess": "Одного предположения мало: внутри него понадобится другое.",
    },
    tilings={
        "square": "квадраты",
        "hexagonal": "соты",
        "octagonal": "паркет",
        "triangular": "треугольники",
        "etrat": "домики",
        "snubsquare": "вертушки",
        "cube": "кубики",
        "trihexagonal": "плетёнка",
        "rhombitrihexagonal": "цветы",
    },
    contents="Содержание",
    how_to_play="Как играть",
    puzzles="Головоломки",
    solutions="Ответы",
    introduction="Предисловие",
    notes="Для заметок",
    chapter="Глава {}",
    rights="Все права защищены.",
    guarantee="Для каждой головоломки в этой книге доказано, что у неё ровно одно решение.",
    wraps="без краёв",
    time="Время",
    solutions_on="Ответы: стр. {}",
    aim=(
        "В каждой клетке лежит отрезок кабеля: он показан мелко и бледно. Мысленно поверните его и"
        " проведите кабели от середины клетки к её сторонам так, чтобы все клетки соединились с"
        " сервером, который обведён кружком. Свободных концов и колец быть не должно. У каждой"
        " головоломки ровно одно решение."
    ),
    example=("Головоломка", "Первые шаги", "Решение"),
    side_rule=(
        "Сторона за стороной",
        "Через общую сторону кабель идёт либо из обеих клеток, либо ни из одной. Пустые стороны"
        " отмечайте крестиком; край всегда пуст. Затем переберите положения, в которых отрезок ещё"
        " подходит: всё, что у них общее, верно, даже если само положение пока неизвестно.",
    ),
    lessons="Вот все случаи для квадратов. Серое известно, а чёрное из него следует.",
    pieces=(
        ("Компьютер", "Есть кабель — три стороны пусты. Три стороны пусты — в четвёртой кабель."),
        ("Прямая", "Противоположные стороны одинаковы, так что хватит одной известной."),
        ("Уголок", "Напротив кабеля — пустая сторона. Напротив пустой стороны — кабель."),
        ("Тройник", "Есть три кабеля — четвёртая сторона пуста. Одна пуста — в трёх кабели."),
    ),
    features={
        "loops": (
            "Без колец и островов",
            "Не соединяйте клетки, которые уже связаны. Не отрезайте группу от остальных: например,"
            " два компьютера не могут смотреть друг на друга. Без этого не решить средние.",
        ),
        "what if": (
            "А что, если?",
            "Предположите одно положение и наметьте следствия карандашом. Если выйдет тупик, кольцо"
            " или остров, это положение исключено. Чем труднее головоломка, тем дальше приходится"
            " смотреть.",
        ),
        "tilings": (
            "Повороты",
            "Отрезок поворачивается на одну сторону клетки за раз. Промежутки между кабелями"
            " сохраняются, а отражать его нельзя.",
        ),
        "cube": (
            "Кубики",
            "Грань кубика — это квадрат, видимый под углом. Острый и тупой уголки — один и тот же"
            " отрезок: при повороте они переходят друг в друга.",
        ),
        "wrap": (
            "Поле без краёв",
            "Пунктир — не граница: кабель, ушедший за одну сторону, выходит с противоположной.",
        ),
        "letters": (
            "Буквы",
            "Кабель, ушедший за край у буквы, выходит у такой же буквы с другой стороны поля.",
        ),
        "walls": ("Стены", "Кабель не пересекает толстую серую линию."),
        "holes": ("Пустые клетки", "В закрашенной клетке ничего нет, и кабель в неё не заходит."),
    },
)

WORDS = {"en": ENGLISH, "ru": RUSSIAN}


def language_of(title: str) -> str:
    """The language of a book or a page whose maker names none."""
    return "ru" if re.search("[\u0400-\u04ff]", title) else "en"
