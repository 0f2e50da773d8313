n
x[n]
w[n]
1 <= n <= 10^5
-10^8 <= x <= 10^8
1 <= w <= 10^5
sorted(x)
distinct(x)
