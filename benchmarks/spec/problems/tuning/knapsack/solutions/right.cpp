#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, c;
    cin >> n >> c;
    vector<long long> d(c + 1);
    for (int i = 0; i < n; i++) {
        int w, v;
        cin >> w >> v;
        for (int j = c; j >= w; j--)
            d[j] = max(d[j], d[j - w] + v);
    }
    cout << d[c] << "\n";
}
