#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<long long> low, tag;
void add(int o, int a, int b, int l, int r, int x) {
    if (r < a || b < l)
        return;
    if (l <= a && b <= r) {
        low[o] += x;
        tag[o] += x;
        return;
    }
    int m = (a + b) / 2;
    add(2 * o, a, m, l, r, x);
    add(2 * o + 1, m + 1, b, l, r, x);
    low[o] = min(low[2 * o], low[2 * o + 1]) + tag[o];
}
long long ask(int o, int a, int b, int l, int r) {
    if (r < a || b < l)
        return 1e18;
    if (l <= a && b <= r)
        return low[o];
    int m = (a + b) / 2;
    return min(ask(2 * o, a, m, l, r), ask(2 * o + 1, m + 1, b, l, r)) + tag[o];
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    low.resize(4 * n);
    tag = low;
    while (q--) {
        int k, l, r;
        cin >> k >> l >> r;
        if (k == 1) {
            int x;
            cin >> x;
            add(1, 1, n, l, r, x);
        } else
            cout << ask(1, 1, n, l, r) << "\n";
    }
}
