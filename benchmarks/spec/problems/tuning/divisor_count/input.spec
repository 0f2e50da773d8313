t
cases t { x }
1 <= t <= 10
1 <= x <= 10^12
