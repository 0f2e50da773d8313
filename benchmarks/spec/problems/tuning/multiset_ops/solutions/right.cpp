#include <algorithm>
#include <iostream>
#include <set>
#include <string>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int q;
    cin >> q;
    multiset<int> s;
    while (q--) {
        string op;
        cin >> op;
        int x;
        cin >> x;
        auto it = s.lower_bound(x);
        if (op == "add")
            s.insert(x);
        else if (op == "next")
            cout << (it == s.end() ? -1 : *it) << "\n";
        else if (it != s.end() && *it == x)
            s.erase(it);
    }
}
