n q
repeat n-1 { u v }
repeat q { a b }
1 <= n <= 10^5
1 <= q <= 10^5
0 <= a, b < n
tree(n, u+1, v+1)
