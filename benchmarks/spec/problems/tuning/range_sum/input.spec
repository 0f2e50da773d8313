n q
a[n]
repeat q { op=1 i x | op=2 l r }
1 <= n, q <= 2*10^5
-10^9 <= a, x <= 10^9
1 <= i <= n
1 <= l <= r <= n
count(op, 2) >= 1
