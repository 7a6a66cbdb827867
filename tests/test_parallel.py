import threading

import pytest

from harness.parallel import in_parallel, shared_map


def test_a_last_slow_task_has_every_shared_thread():
    together = threading.Barrier(3, timeout=30)

    with shared_map(3) as map_tasks:

        def task(parts):
            return sorted(map_tasks(lambda _: together.wait(), range(parts)))

        assert list(in_parallel(task, [0, 0, 0, 0, 3], 3)) == [[], [], [], [], [0, 1, 2]]


def test_callers_together_use_no_more_than_the_shared_threads():
    with shared_map(2) as map_tasks:

        def task(_):
            return set(map_tasks(lambda _: threading.get_ident(), range(50)))

        assert len(set().union(*in_parallel(task, range(8), 4))) <= 2


@pytest.mark.parametrize("threads", [1, 2])
def test_a_part_that_fails_fails_its_caller(threads):
    with shared_map(threads) as map_tasks, pytest.raises(ZeroDivisionError):
        list(map_tasks(lambda number: 1 / number, [1, 0, 2]))
