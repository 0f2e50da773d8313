n m
repeat m { u v }
1 <= n <= 3*10^4
n-1 <= m <= 10^5
graph(n, u, v, connected)
