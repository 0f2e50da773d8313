n
repeat n-1 { u v w }
1 <= n <= 10^5
1 <= w <= 10^9
tree(n, u, v)
