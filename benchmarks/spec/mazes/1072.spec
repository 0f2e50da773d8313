t
cases t {
  n m
  repeat n { cell[m] }
}
1 <= t <= 50
1 <= n, m <= 8
0 <= cell <= 4
count(cell, 2) = 1
count(cell, 3) = 1
