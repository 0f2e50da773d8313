#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<string> g(n);
    vector<vector<int>> d(n, vector<int>(m, -1));
    queue<array<int, 3>> q;
    for (int i = 0; i < n; i++) {
        cin >> g[i];
        for (int j = 0; j < m; j++)
            if (g[i][j] == 'S') {
                q.push({i, j, 0});
                d[i][j] = 0;
            }
    }
    int ans = -1, dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};
    while (!q.empty()) {
        auto [x, y, s] = q.front();
        q.pop();
        if (g[x][y] == 'T')
            ans = s;
        for (int k = 0; k < 4; k++) {
            int a = x + dx[k], b = y + dy[k];
            if (a < 0 || b < 0 || a >= n || b >= m || g[a][b] == '#' || d[a][b] >= 0)
                continue;
            d[a][b] = s + 1;
            q.push({a, b, s + 1});
        }
    }
    cout << ans << "\n";
}
