n m
repeat n { row }
1 <= n, m <= 1000
row in [.#]
len(row) = m
