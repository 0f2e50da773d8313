#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<long long>> d(n + 1, vector<long long>(m + 1));
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) {
            char c;
            cin >> c;
            if (c == '#')
                continue;
            if (i == 1 && j == 1)
                d[i][j] = 1;
            else
                d[i][j] = (d[i - 1][j] + d[i][j - 1]) % 1000000007;
        }
    cout << d[n][m] << "\n";
}
