n m
repeat n { row }
1 <= n, m <= 1000
row in [ST.#]
len(row) = m
count(row, "S") = 1
count(row, "T") = 1
