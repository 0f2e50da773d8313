n m q
repeat m { u v w }
repeat q { a b }
1 <= n <= 300
0 <= m <= n^2
1 <= q <= 10^5
0 <= w <= 10^9
1 <= a, b <= n
graph(n, u, v)
