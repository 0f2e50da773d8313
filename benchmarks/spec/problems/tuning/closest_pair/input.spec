n
repeat n { x y }
2 <= n <= 10^5
-10^9 <= x, y <= 10^9
distinct(x, y)
