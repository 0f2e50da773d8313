#include <cstdio>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k;
    cin >> n >> k;
    vector<double> a(n);
    for (double &x : a)
        cin >> x;
    double lo = 0, hi = 1e7;
    for (int step = 0; step < 60; step++) {
        double mid = (lo + hi) / 2;
        long long pieces = 0;
        for (double x : a)
            pieces += (long long)(x / mid);
        if (pieces >= k)
            lo = mid;
        else
            hi = mid;
    }
    printf("%.9f\n", lo);
}
