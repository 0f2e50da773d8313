cases until 0 0 {
  n m
  repeat n { row }
}
2 <= n <= 100
0 <= m <= 9
row in [.#KTS1-9]
len(row) = n
count(row, "K") = 1
count(row, "T") = 1
count(row, "S") <= 5
for key in m+1..9: count(row, key) = 0
