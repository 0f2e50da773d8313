#include <cmath>
#include <iostream>
using namespace std;

long long root(long long x) {
    if (x < 0)
        return -1;
    long long r = sqrt(double(x));
    while (r * r > x)
        r--;
    while ((r + 1) * (r + 1) <= x)
        r++;
    return r;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        long long l, r;
        cin >> l >> r;
        cout << root(r) - root(l - 1) << "\n";
    }
}
