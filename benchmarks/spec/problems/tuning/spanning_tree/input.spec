n m
repeat m { u v w }
1 <= n <= 2*10^5
0 <= m <= 2*10^5
1 <= w <= 10^9
graph(n, u, v)
