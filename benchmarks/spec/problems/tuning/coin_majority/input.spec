n
p[n]
1 <= n <= 2999
n % 2 = 1
decimals(p) <= 2
0 <= p <= 1
