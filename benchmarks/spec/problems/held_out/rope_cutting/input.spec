n k
a[n]
1 <= n, k <= 10^4
decimals(a) <= 2
0.01 <= a <= 10^7
