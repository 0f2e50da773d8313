#include <iostream>
#include <numeric>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    long long a, b;
    cin >> a >> b;
    const long long LIMIT = 1000000000000000000;
    a /= gcd(a, b);
    if (a > LIMIT / b)
        cout << "Large\n";
    else
        cout << a * b << "\n";
}
