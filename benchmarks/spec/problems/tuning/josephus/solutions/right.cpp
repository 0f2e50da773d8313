#include <iostream>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, k;
    while (cin >> n >> k && n) {
        long long at = 0;
        for (int i = 2; i <= n; i++)
            at = (at + k) % i;
        cout << at + 1 << "\n";
    }
}
