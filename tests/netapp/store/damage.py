"""Flips one bit of a well-used store, again and again, and counts what the player keeps.

python -m tests.netapp.store.damage [TRIALS [SEED]]
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from netapp.store.saves import Saves
from netapp.store.settings import Settings
from netapp.store.store import FILE_NAME, Store
from tests.netapp.store.counting import RULES

RECORDS = 120


def well_used(folder):
    saves = Saves(Store(folder))
    Settings().changed(saves.store, theme="dark")
    for number in range(RECORDS + 5):
        slot = saves.slot(f"day/{number}", RULES)
        slot.deal(str(-number), "sums")
        for move in [*"123", *[str(94 + number)] * (number < RECORDS)]:
            slot.play(move)
    saves.store.close()
    return saves.store.path.read_bytes()


def kept(image):
    """How many records and unfinished games a player finds in that file."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, FILE_NAME).write_bytes(image)
        saves = Saves(Store(Path(folder)))
        counts = len(saves.records.in_slots("*")), len(list(saves.unfinished("*", RULES)))
        saves.store.close()
    return counts


def flipped(image, place, bit):
    return image[:place] + bytes([image[place] ^ 1 << bit]) + image[place + 1 :]


def main(trials=150, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        image, chance = well_used(Path(folder)), random.Random(seed)
    used = [place for place, byte in enumerate(image) if byte]
    flips = (flipped(image, chance.choice(used), chance.randrange(8)) for _ in range(trials))
    lost = Counter(RECORDS - kept(flip)[0] for flip in flips)
    for records, times in sorted(lost.items()):
        print(f"{records} of {RECORDS} records were lost in {times} trials")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
