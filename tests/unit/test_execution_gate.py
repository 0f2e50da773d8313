import threading
import time
from concurrent.futures import ThreadPoolExecutor

from harness.execution.gate import Gate


def test_work_that_is_alone_overlaps_nothing():
    gate, inside = Gate(), set()

    def work(number):
        with gate.alone() if number % 4 == 0 else gate.shared():
            inside.add(number)
            time.sleep(0.001)
            company = inside - {number}
            inside.remove(number)
        return company

    with ThreadPoolExecutor(6) as pool:
        companies = list(pool.map(work, range(100)))
    assert not any(companies[::4])
    assert all(number % 4 for company in companies for number in company)


def test_busy_threads_that_each_ask_to_be_alone_do_not_deadlock():
    gate, both_busy, finished = Gate(), threading.Barrier(2), []

    def work():
        with gate.shared():
            both_busy.wait()
            with gate.alone():
                pass
            with gate.shared():
                finished.append(True)

    threads = [threading.Thread(target=work, daemon=True) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(10)
    assert len(finished) == 2
