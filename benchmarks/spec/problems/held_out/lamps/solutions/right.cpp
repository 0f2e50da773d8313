#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    string s;
    cin >> s;
    vector<int> t(n + 1);
    auto flip = [&](int i) {
        for (; i <= n; i += i & -i)
            t[i] ^= 1;
    };
    while (q--) {
        string op;
        cin >> op;
        int l;
        cin >> l;
        if (op == "flip") {
            int r;
            cin >> r;
            flip(l);
            flip(r + 1);
        } else {
            int x = s[l - 1] - '0';
            for (int i = l; i; i -= i & -i)
                x ^= t[i];
            cout << x << "\n";
        }
    }
}
