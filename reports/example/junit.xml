<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="3" failures="2" errors="0" skipped="0" time="20.708" name="harness run">
  <testsuite name="5025" tests="3" failures="2" errors="0" skipped="0" time="20.708" timestamp="2026-12-31T21:14:20+00:00">
    <properties>
      <property name="seed" value="1" />
      <property name="command" value="run" />
      <property name="exit_code" value="1" />
    </properties>
    <testcase classname="5025" name="mine.cpp" time="0.002">
      <failure type="WA" message="wrong answer: mine.cpp prints 6 where the answer is 5">WA  mine.cpp prints 6 where the answer is 5

  input    right answer    its output    best route
  3 1      5               6             .  T  .
  .T.                                    K→ S+ .
  KS.                                    S  1↑ .
  S1.
  0 0

  min  move  cell  state                      event
    0        2,1   keys 0/1, snakes killed 0
    2  →     2,2   keys 0/1, snakes killed 1  kills a snake, which takes a
                                              minute more
    3  ↓     3,2   keys 1/1, snakes killed 1  takes key 1
    4  ↑     2,2   keys 1/1, snakes killed 1  passes a dead snake
    5  ↑     1,2   keys 1/1, snakes killed 1  reaches T
  A best route takes 5 minutes.
  . floor, K start, T goal, S snake, 1 key 1, + several ways out

  5 (right)  lean.cpp and plain_queue.py
  6 (wrong)  mine.cpp

  cause     Its visited set ignores which snakes are dead, so it drops a route
            that killed the ones it must pass again.
  evidence  wrong on 40 of 699 probe cases, and on 38 of them with the very
            answer of visited_ignores_snakes
  found     by shipped; 19 runs found nothing smaller than 9 cells
  saved     reports/cases/5025/cc0c8a8b57a1.in
  rerun     harness regress --problem 5025 --solution mine.cpp</failure>
      <system-out>7 cases checked with seed 1</system-out>
    </testcase>
    <testcase classname="5025" name="lean.cpp" time="3.517">
      <system-out>457,925 cases checked with seed 1</system-out>
    </testcase>
    <testcase classname="5025" name="plain_queue.py" time="0.014">
      <failure type="WA" message="wrong answer: plain_queue.py prints 3 where the answer is 2">WA  plain_queue.py prints 3 where the answer is 2

  input    right answer    its output    best route
  2 0      2               3             .→ T
  .T                                     K↑ S
  KS
  0 0

  min  move  cell  state                      event
    0        2,1   keys 0/0, snakes killed 0
    1  ↑     1,1   keys 0/0, snakes killed 0
    2  →     1,2   keys 0/0, snakes killed 0  reaches T
  A best route takes 2 minutes.
  . floor, K start, T goal, S snake

  2 (right)  mine.cpp and lean.cpp
  3 (wrong)  plain_queue.py

  cause     Uses a plain queue though a snake costs 2, so the first route to
            arrive has the fewest moves, not minutes.
  evidence  wrong on 205 of 699 probe cases, and on all of them with the very
            answer of plain_queue
  found     by samples; shrunk from 9 to 4 cells in 13 runs
  saved     reports/cases/5025/f74e6a6f4caf.in
  rerun     harness regress --problem 5025 --solution plain_queue.py</failure>
      <system-out>3 cases checked with seed 1</system-out>
    </testcase>
  </testsuite>
</testsuites>
