n m
repeat m { u v }
2 <= n <= 2*10^4
1 <= m <= min(n*(n-1)/2, 10^5)
graph(n, u, v, simple, directed, acyclic)
