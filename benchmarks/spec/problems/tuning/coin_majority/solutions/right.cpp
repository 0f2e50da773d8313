#include <cstdio>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<double> d(n + 1);
    d[0] = 1;
    for (int i = 1; i <= n; i++) {
        double p;
        cin >> p;
        for (int j = i; j > 0; j--)
            d[j] = d[j] * (1 - p) + d[j - 1] * p;
        d[0] *= 1 - p;
    }
    double ans = 0;
    for (int j = n / 2 + 1; j <= n; j++)
        ans += d[j];
    printf("%.9f\n", ans);
}
