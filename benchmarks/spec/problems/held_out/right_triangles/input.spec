n
repeat n { x y }
3 <= n <= 2*10^5
-10^5 <= x, y <= 10^5
distinct(x, y)
