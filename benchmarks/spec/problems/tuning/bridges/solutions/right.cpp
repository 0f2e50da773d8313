#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

vector<pair<int, int>> g[30001];
int tin[30001], timer, ans;
int go(int u, int from) {
    int low = tin[u] = ++timer;
    for (auto [v, id] : g[u]) {
        if (id == from)
            continue;
        if (tin[v])
            low = min(low, tin[v]);
        else {
            int x = go(v, id);
            ans += x > tin[u];
            low = min(low, x);
        }
    }
    return low;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    for (int i = 0; i < m; i++) {
        int u, v;
        cin >> u >> v;
        g[u].push_back({v, i});
        g[v].push_back({u, i});
    }
    go(1, -1);
    cout << ans << "\n";
}
