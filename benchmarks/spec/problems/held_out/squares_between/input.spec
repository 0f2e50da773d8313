t
cases t { l r }
1 <= t <= 10^4
0 <= l <= r <= 10^18
