import multiprocessing
import time

from harness.execution.run.gate import Gate

FORK = multiprocessing.get_context("fork")


def in_processes(work, count):
    processes = [FORK.Process(target=work, args=(number,), daemon=True) for number in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join(90)
    return [process.exitcode for process in processes]


def test_work_that_is_alone_overlaps_nothing():
    gate, inside = Gate(), FORK.RawArray("b", 4)

    def work(number):
        for turn in range(40):
            alone = (turn + number) % 4 == 0
            with gate.alone() if alone else gate.shared():
                inside[number] = 1
                time.sleep(0.001)
                assert not alone or sum(inside) == 1
                inside[number] = 0

    assert in_processes(work, 4) == [0] * 4


def test_busy_processes_that_each_ask_to_be_alone_do_not_deadlock():
    gate, both_busy = Gate(), FORK.Barrier(2)

    def work(number):
        with gate.shared():
            both_busy.wait()
            with gate.alone():
                pass
            with gate.shared():
                pass

    assert in_processes(work, 2) == [0, 0]
