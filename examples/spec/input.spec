# harness run mine.cpp --reference brute.py --spec input.spec
n
a[n]
1 <= n <= 2*10^5
-10^9 <= a <= 10^9
