#include <iostream>
#include <utility>
#include <vector>
using namespace std;

const int LOG = 17;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<vector<int>> g(n), up(LOG, vector<int>(n));
    for (int i = 0; i < n - 1; i++) {
        int u, v;
        cin >> u >> v;
        g[u].push_back(v);
        g[v].push_back(u);
    }
    vector<int> d(n), order{0};
    for (int i = 0; i < n; i++) {
        int u = order[i];
        for (int v : g[u])
            if (v != up[0][u]) {
                up[0][v] = u;
                d[v] = d[u] + 1;
                order.push_back(v);
            }
    }
    for (int k = 1; k <= LOG - 1; k++)
        for (int v = 0; v < n; v++)
            up[k][v] = up[k - 1][up[k - 1][v]];
    while (q--) {
        int a, b;
        cin >> a >> b;
        int sum = d[a] + d[b];
        if (d[a] < d[b])
            swap(a, b);
        for (int k = LOG - 1; k >= 0; k--)
            if ((d[a] - d[b]) >> k & 1)
                a = up[k][a];
        if (a != b) {
            for (int k = LOG - 1; k >= 0; k--)
                if (up[k][a] != up[k][b]) {
                    a = up[k][a];
                    b = up[k][b];
                }
            a = up[0][a];
        }
        cout << sum - 2 * d[a] << "\n";
    }
}
