import pytest

from netapp.store.documents import Document, checked
from netapp.store.store import Store, Trouble

FIRST = Document("count", lambda content: checked(content, int))
THIRD = Document("count", tuple, upgrades=[lambda count: [count], lambda counts: [*counts, 0]])


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


def test_an_old_document_goes_through_each_upgrade_that_it_lacks(store):
    FIRST.write(store, 7)
    assert THIRD.read(store) == (7, 0)
    store.put("count", {"version": 2, "content": [8]})
    assert THIRD.read(store) == (8, 0)
    THIRD.write(store, [1, 2])
    assert THIRD.read(store) == (1, 2)


def test_a_later_document_reads_as_absent_and_is_left_as_it_is(store):
    THIRD.write(store, [1, 2])
    assert FIRST.read(store) is None
    FIRST.write(store, 7)
    FIRST.delete(store)
    assert (THIRD.read(store), store.troubles) == ((1, 2), [])


@pytest.mark.parametrize(
    "stored",
    [
        7,
        {"content": 7},
        {"version": 0, "content": 7},
        {"version": 1},
        {"version": 1, "content": -1},
    ],
)
def test_nonsense_is_set_aside(store, stored):
    store.put("count", stored)
    assert (FIRST.read(store), store.get("count"), store.troubles) == (
        None,
        None,
        [Trouble.DAMAGED],
    )
