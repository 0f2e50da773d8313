cases until 0 0 { n k }
1 <= n <= 10^5
1 <= k <= 2^31 - 1
