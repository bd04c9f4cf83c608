from collections.abc import Callable

from typing_extensions import Buffer

from netcore._net.proof.prover import Prover

class Transcriber:
    def write(
        self,
        prover: Prover,
        cells: Buffer,
        walls: Buffer | None,
        depths: Buffer,
        ids: bytes,
        first_number: int,
        words: Callable[[int, int], bytes],
        unsolved: Callable[[int], None],
    ) -> tuple[bytes, memoryview]:
        """The proofs of boards whose IDs are the lines of `ids`, and three numbers for each.

        Those are its kinds of step, its count of steps, and where its text ends.
        `words(board, step)` gives the template of a step, both counted from 0. That, and
        `unsolved(board)`, are called while `prover` holds that board.
        """
