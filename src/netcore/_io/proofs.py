"""The proofs of many boards, as sentences or as JSON Lines."""

from __future__ import annotations

import json
from functools import lru_cache
from threading import local
from time import monotonic
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from netcore._io import tables
from netcore._net.model.batch import Batch
from netcore._net.model.board import Board
from netcore._net.proof import wording
from netcore._net.proof.explain import concluded, conclusion
from netcore._net.proof.prover import Prover
from netcore._net.proof.steps import Deduction, Outcome, Step, grade_of
from netcore._net.proof.transcript import Transcriber
from netcore._net.solve.difficulty import DEPTH, rate_batch
from netcore._net.solve.verdict import judge
from netcore._shared.parallel import stop_if_abandoned

ID_ON_EVERY_STEP = 2500  # up to so many cells; a larger board's ID would dwarf its steps
_FIELDS = "tile", "rule", "reason", "positions", "rests_on", "cables", "gaps", "recalls", "barred"

_of_this_thread = local()


class Told(NamedTuple):
    steps: memoryview  # a line each
    conclusion: str
    solved: bool


class Teller(NamedTuple):
    as_json: bool
    timeout: float

    def tell(self, batch: Batch, first_number: int) -> list[Told]:
        """Boards are numbered from `first_number` in JSON."""
        size, long_id = batch.size, batch.size.area > ID_ON_EVERY_STEP
        ids = bytes(tables.render("ids", batch))
        transcribers = vars(_of_this_thread).setdefault("transcribers", {})
        style = size.tiling, self.as_json, long_id
        if style not in transcribers:
            transcribers[style] = Transcriber()
        prover = Prover(size.graph, self.timeout, stop_if_abandoned)
        unsolved: dict[int, str] = {}

        @lru_cache(1)
        def proved(row: int) -> tuple[Board, Deduction]:
            board = batch.board(row)
            return board, Deduction(
                board, prover, ("route",) if self.as_json else ("route", "rests_on")
            )

        def template(row: int, number: int) -> bytes:
            board, steps = proved(row)
            return self._template(board, steps[number], long_id)

        def conclude(row: int) -> None:
            left = 0 if prover.outcome == Outcome.TIMED_OUT else self.timeout
            unsolved[row] = conclusion(concluded(*proved(row), monotonic() + left))

        text, summary = transcribers[style].write(
            prover,
            batch.cells.tobytes(),
            None if batch.walls is None else batch.walls.tobytes(),
            self._depths(batch).data,
            ids,
            first_number,
            template,
            conclude,
        )
        told, start, numbers = [], 0, summary.tolist()
        for row, game_id in enumerate(ids.splitlines()):
            kinds, count, end = numbers[3 * row : 3 * row + 3]
            steps, start = memoryview(text)[start:end], end
            if self.as_json and long_id and count:
                steps = memoryview(b"".join([b'{"id": "', game_id, b'", ', steps[1:]]))
            said = unsolved.get(row) or wording.solved(count, grade_of(kinds))
            told.append(Told(steps, said, row not in unsolved))
        return told

    def _depths(self, batch: Batch) -> NDArray[np.longlong]:
        return rate_batch(judge(batch, self.timeout), self.timeout)[:, DEPTH].astype(np.longlong)

    def _template(self, board: Board, step: Step, long_id: bool) -> bytes:
        text = str(wording.Sentence(board, step, template=True))
        if not self.as_json:
            return f"$N. {text}\n".encode()
        fields = {"board": "$b", "step": "$n", **self._record(step), "text": text}
        fields |= {"tile": "$p"} if step.chain else {"tile": "$p", "rests_on": "$r"}
        line = json.dumps(fields if long_id else {**fields, "id": "$i"})
        for blank in ("$b", "$n", "$p", "$r"):  # numbers and lists
            line = line.replace(f'"{blank}"', blank)
        return f"{line}\n".encode()

    def _record(self, step: Step) -> dict[str, object]:
        fields = {name: getattr(step, name) for name in _FIELDS}
        fields["chain"] = list(map(self._record, step.chain))
        return {**fields, "wave": step.wave}
