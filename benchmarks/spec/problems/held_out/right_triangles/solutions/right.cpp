#include <iostream>
#include <vector>
using namespace std;

const int SHIFT = 100000;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> x(n), y(n), col(2 * SHIFT + 1), row(2 * SHIFT + 1);
    for (int i = 0; i < n; i++) {
        cin >> x[i] >> y[i];
        x[i] += SHIFT;
        y[i] += SHIFT;
        col[x[i]]++;
        row[y[i]]++;
    }
    long long ans = 0;
    for (int i = 0; i < n; i++)
        ans += 1LL * (col[x[i]] - 1) * (row[y[i]] - 1);
    cout << ans << "\n";
}
