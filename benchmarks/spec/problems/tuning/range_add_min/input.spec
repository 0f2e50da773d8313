n q
repeat q { 1 l r x | 2 l r }
1 <= n, q <= 10^5
1 <= l <= r <= n
-10^9 <= x <= 10^9
