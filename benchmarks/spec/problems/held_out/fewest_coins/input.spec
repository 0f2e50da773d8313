n x
c[n]
1 <= n <= 100
0 <= x <= 10^4
1 <= c <= 10^6
distinct(c)
