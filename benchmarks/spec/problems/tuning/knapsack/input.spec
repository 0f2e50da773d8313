n c
repeat n { w v }
1 <= n <= 100
1 <= w <= c <= 10^5
1 <= v <= 10^9
