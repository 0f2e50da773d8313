#include <iostream>
#include <vector>
using namespace std;

vector<int> g[200001];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        int n, m;
        cin >> n >> m;
        for (int v = 1; v <= n; v++)
            g[v].clear();
        for (int i = 0; i < m; i++) {
            int u, v;
            cin >> u >> v;
            g[u].push_back(v);
            g[v].push_back(u);
        }
        vector<int> c(n + 1);
        bool ok = true;
        for (int s = 1; s <= n; s++) {
            if (c[s])
                continue;
            vector<int> todo{s};
            c[s] = 1;
            while (!todo.empty()) {
                int u = todo.back();
                todo.pop_back();
                for (int v : g[u]) {
                    if (!c[v]) {
                        c[v] = -c[u];
                        todo.push_back(v);
                    } else if (c[v] == c[u])
                        ok = false;
                }
            }
        }
        cout << (ok ? "YES" : "NO") << "\n";
    }
}
