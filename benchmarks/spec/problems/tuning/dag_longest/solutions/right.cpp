#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<int> g[20001];
int memo[20001];
int go(int u) {
    if (memo[u])
        return memo[u];
    int best = 0;
    for (int v : g[u])
        best = max(best, go(v) + 1);
    return memo[u] = best;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    for (int i = 0; i < m; i++) {
        int u, v;
        cin >> u >> v;
        g[u].push_back(v);
    }
    int ans = 0;
    for (int u = 1; u <= n; u++)
        ans = max(ans, go(u));
    cout << ans << "\n";
}
