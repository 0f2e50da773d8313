n q
s
repeat q { "flip" l r | "get" i }
1 <= n, q <= 2*10^5
s in [01]
len(s) = n
1 <= l <= r <= n
1 <= i <= n
