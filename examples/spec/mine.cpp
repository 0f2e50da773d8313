// The largest sum of a non-empty run of neighbours in an array. It passes every small random test.
#include <algorithm>
#include <cstdio>

int main() {
    int n, best = -2000000000, ending_here = 0;
    scanf("%d", &n);
    while (n--) {
        int number;
        scanf("%d", &number);
        ending_here = std::max(ending_here + number, number);
        best = std::max(best, ending_here);
    }
    printf("%d\n", best);
}
