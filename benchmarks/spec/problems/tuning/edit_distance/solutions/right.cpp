#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

int d[1001][1001];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string a, b;
    while (cin >> a >> b) {
        int n = a.size(), m = b.size();
        for (int i = 0; i <= n; i++)
            d[i][0] = i;
        for (int j = 0; j <= m; j++)
            d[0][j] = j;
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= m; j++)
                d[i][j] = min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
        cout << d[n][m] << "\n";
    }
}
