cases until 0 { n h[n] }
1 <= n <= 10^5
total(n) <= 3*10^5
0 <= h <= 10^9
