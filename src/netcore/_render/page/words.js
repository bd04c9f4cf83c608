// What the page says, in the language of its <html> element.
const WORDS = {
  en: {
    how: "How to play",
    rules: `Turn the tiles until every computer is joined to the red server, with no loose end and no loop. Par is the fewest turns that do it.

      Tap a tile to turn it, and flick left to turn it back. Hold a tile to lock it when you are sure of it. Pinch to zoom, and tap the clock to pause.

      With a mouse, the right button turns back and the middle one locks. With keys, the arrows move, Space and Q turn, L locks, Z and Y undo and redo, R restarts and P pauses.`,
    levels: "All levels", board: "The board", level: "Level",
    undo: "Undo", redo: "Redo", lock: "Lock", restart: "Restart", again: "Play again",
    play: "Play", resume: "Continue", today: "Today", next: "Next",
    paused: "Paused. Tap to go on.", solved: "Solved", perfect: "Solved at par",
    turns: { one: "turn", other: "turns" }, par: "par", of: "of", wraps: "wraps",
    easy: "easy", medium: "medium", hard: "hard", expert: "expert", master: "master",
    firstTip: "Tap tiles to join every computer to the red server.",
    wrapTip: "This board wraps: a cable that leaves on one side comes back on the other.",
    zoomTip: "Pinch to zoom in.",
    darkTip: "Every computer is lit, but some cables are still dark.",
    unsaved: "This browser cannot save your progress.",
  },
  ru: {
    how: "Как играть",
    rules: `Поворачивайте клетки, пока все компьютеры не соединятся с красным сервером — без свободных концов и колец. Норма — наименьшее число поворотов.

      Касание поворачивает клетку, взмах влево — поворачивает обратно. Удерживайте клетку, чтобы закрепить её. Щипок меняет масштаб, касание часов ставит паузу.

      Правая кнопка мыши поворачивает обратно, средняя закрепляет. Стрелки двигают курсор, пробел и Q поворачивают, L закрепляет, Z и Y отменяют и возвращают ход, R начинает заново, P ставит паузу.`,
    levels: "Все уровни", board: "Поле", level: "Уровень",
    undo: "Отменить", redo: "Вернуть", lock: "Закрепить", restart: "Заново", again: "Ещё раз",
    play: "Играть", resume: "Продолжить", today: "Сегодня", next: "Дальше",
    paused: "Пауза. Коснитесь, чтобы продолжить.", solved: "Решено", perfect: "Решено по норме",
    turns: { one: "ход", few: "хода", many: "ходов" }, par: "норма", of: "из", wraps: "без краёв",
    easy: "лёгкий", medium: "средний", hard: "трудный", expert: "эксперт", master: "мастер",
    firstTip: "Поворачивайте клетки, чтобы подключить все компьютеры к красному серверу.",
    wrapTip: "У поля нет краёв: кабель, ушедший за одну сторону, выходит с другой.",
    zoomTip: "Увеличьте поле щипком.",
    darkTip: "Все компьютеры горят, но часть кабелей ещё не подключена.",
    unsaved: "Этот браузер не может сохранить игру.",
  },
}[document.documentElement.lang];
