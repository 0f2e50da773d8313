q
repeat q { op x }
1 <= q <= 2*10^5
op in {"add", "del", "next"}
0 <= x <= 10^9
