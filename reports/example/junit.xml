<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="harness run" time="23.987" tests="8" failures="0" errors="0">
  <testsuite name="5025" time="23.987" tests="8" failures="0" errors="0" skipped="0" timestamp="2027-01-01T10:08:02+00:00">
    <properties>
      <property name="seed" value="1" />
      <property name="command" value="run" />
      <property name="exit_code" value="0" />
    </properties>
    <testcase classname="5025" name="original" time="2.031">
      <system-out>2,290 cases checked with seed 1
WA  original prints impossible where the answer is 2
  input    right answer    its output    best route
  2 0      2               impossible    K→ 1↓
  K1                                     #  T
  #T
  0 0
  A best route takes 2 minutes.
  # wall, K start, T goal, 1 above M, so it counts as floor

  input has  a digit above M on the map
  found      by the problem's own tests; 1 run found nothing smaller than 4
             cells
  saved      reports/cases/5025/unspecified/7410d6d48d31.in
  rerun      harness regress --problem 5025 --solution original --test reports/cases/5025/unspecified/7410d6d48d31.in

  min  move  cell  state                      event
    0        1,1   keys 0/0, snakes killed 0
    1  →     1,2   keys 0/0, snakes killed 0
    2  ↓     2,2   keys 0/0, snakes killed 0  reaches T

  2 (right)           astar, astar_greedy, astar_keys_first, dijkstra,
                      networkx_oracle, reference and stateful_bfs
  impossible (wrong)  original

WA  original prints impossible where the answer is 1
  input    right answer    its output    best route
  2 0\r    1               impossible    .  K↓
  .K\r                                   .  T
  .T\r
  0 0\r
  A best route takes 1 minute.
  . floor, K start, T goal

  input has  CRLF line ends
  note       \r is a carriage return
  found      by the problem's own tests; shrunk from 9 to 4 cells in 13 runs
  saved      reports/cases/5025/unspecified/ac865665694f.in
  rerun      harness regress --problem 5025 --solution original --test reports/cases/5025/unspecified/ac865665694f.in

  min  move  cell  state                      event
    0        1,2   keys 0/0, snakes killed 0
    1  ↓     2,2   keys 0/0, snakes killed 0  reaches T

  1 (right)           astar, astar_greedy, astar_keys_first, dijkstra,
                      networkx_oracle, reference and stateful_bfs
  impossible (wrong)  original

WA  original prints impossible where the answer is 1
  input    right answer    its output    best route
  2 0␣     1               impossible    .  K↓
  .K␣                                    .  T
  .T␣
  0 0␣
  A best route takes 1 minute.
  . floor, K start, T goal

  input has  spaces at the ends of lines
  note       ␣ is a space
  found      by the problem's own tests; shrunk from 9 to 4 cells in 13 runs
  saved      reports/cases/5025/unspecified/1b9102c51ee2.in
  rerun      harness regress --problem 5025 --solution original --test reports/cases/5025/unspecified/1b9102c51ee2.in

  min  move  cell  state                      event
    0        1,2   keys 0/0, snakes killed 0
    1  ↓     2,2   keys 0/0, snakes killed 0  reaches T

  1 (right)           astar, astar_greedy, astar_keys_first, dijkstra,
                      networkx_oracle, reference and stateful_bfs
  impossible (wrong)  original</system-out>
    </testcase>
    <testcase classname="5025" name="astar" time="1.049">
      <system-out>3,001 cases checked with seed 1</system-out>
    </testcase>
    <testcase classname="5025" name="astar_greedy" time="0.274">
      <system-out>774 cases checked with seed 1
WA  astar_greedy prints 5 where the answer is 4, as expected
  input    right answer    its output    best route
  3 1      4               5             1  .↓ K←
  1.K                                    .  1↓ S
  .1S                                    .  .→ T
  ..T
  0 0
  A best route takes 4 minutes.
  . floor, K start, T goal, S snake, 1 key 1

  cause  The original's abandoned A*: its estimate walks to the nearest copy of
         each key in turn, so it can overestimate.
  found  by key_crowds; shrunk from 25 to 9 cells in 84 runs
  saved  reports/cases/5025/475b0ce402c4.in
  rerun  harness regress --problem 5025 --solution astar_greedy --test reports/cases/5025/475b0ce402c4.in

  min  move  cell  state                      event
    0        1,3   keys 0/1, snakes killed 0
    1  ←     1,2   keys 0/1, snakes killed 0
    2  ↓     2,2   keys 1/1, snakes killed 0  takes key 1
    3  ↓     3,2   keys 1/1, snakes killed 0
    4  →     3,3   keys 1/1, snakes killed 0  reaches T

  4 (right)  original, astar, dijkstra, networkx_oracle, reference and
             stateful_bfs
  5 (wrong)  astar_greedy and astar_keys_first</system-out>
    </testcase>
    <testcase classname="5025" name="astar_keys_first" time="0.147">
      <system-out>20 cases checked with seed 1
WA  astar_keys_first prints 5 where the answer is 3, as expected
  input    right answer    its output    best route
  3 1      3               5             .→ 1→ T
  .1T                                    K↑ .  .
  K..                                    1  .  .
  1..
  0 0
  A best route takes 3 minutes.
  . floor, K start, T goal, 1 key 1

  cause  The abandoned A* in its other ordering: more keys come first, so it
         commits to the first copy of a key it finds.
  found  by the problem's own tests; 20 runs found nothing smaller than 9 cells
  saved  reports/cases/5025/cf934cf7adc6.in
  rerun  harness regress --problem 5025 --solution astar_keys_first --test reports/cases/5025/cf934cf7adc6.in

  min  move  cell  state                      event
    0        2,1   keys 0/1, snakes killed 0
    1  ↑     1,1   keys 0/1, snakes killed 0
    2  →     1,2   keys 1/1, snakes killed 0  takes key 1
    3  →     1,3   keys 1/1, snakes killed 0  reaches T

  3 (right)  original, astar, astar_greedy, dijkstra, networkx_oracle, reference
             and stateful_bfs
  5 (wrong)  astar_keys_first</system-out>
    </testcase>
    <testcase classname="5025" name="dijkstra" time="1.853">
      <system-out>1,915 cases checked with seed 1</system-out>
    </testcase>
    <testcase classname="5025" name="networkx_oracle" time="3.581">
      <system-out>716 cases checked with seed 1</system-out>
    </testcase>
    <testcase classname="5025" name="reference" time="2.673">
      <system-out>3,063 cases checked with seed 1</system-out>
    </testcase>
    <testcase classname="5025" name="stateful_bfs" time="1.394">
      <system-out>2,109 cases checked with seed 1</system-out>
    </testcase>
  </testsuite>
</testsuites>
