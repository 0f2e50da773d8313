#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<long long> a(n + 1), t(n + 1);
    auto add = [&](int i, long long x) {
        for (; i <= n; i += i & -i)
            t[i] += x;
    };
    auto sum = [&](int i) {
        long long s = 0;
        for (; i; i -= i & -i)
            s += t[i];
        return s;
    };
    for (int i = 1; i <= n; i++) {
        cin >> a[i];
        add(i, a[i]);
    }
    while (q--) {
        int k, x, y;
        cin >> k >> x >> y;
        if (k == 1) {
            add(x, y - a[x]);
            a[x] = y;
        } else
            cout << sum(y) - sum(x - 1) << "\n";
    }
}
