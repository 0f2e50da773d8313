#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> g(n + 1);
    for (int i = 0; i < m; i++) {
        int u, v, w;
        cin >> u >> v >> w;
        g[u].push_back({v, w});
    }
    const long long INF = 1e18;
    vector<long long> d(n + 1, INF);
    priority_queue<pair<long long, int>> q;
    d[1] = 0;
    q.push({0, 1});
    while (!q.empty()) {
        auto [c, u] = q.top();
        q.pop();
        if (-c > d[u])
            continue;
        for (auto [v, w] : g[u])
            if (d[u] + w < d[v]) {
                d[v] = d[u] + w;
                q.push({-d[v], v});
            }
    }
    cout << (d[n] == INF ? -1 : d[n]) << "\n";
}
