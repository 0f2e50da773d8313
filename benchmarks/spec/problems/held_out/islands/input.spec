n m
repeat n { row }
1 <= n, m <= 400
row in [01]
len(row) = m
