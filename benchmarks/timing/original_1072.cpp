// HDU 1072 by the original's method: a heap by time with no visited set, where a queued reset becomes a wall.
#include <cstdio>
#include <queue>

struct Walk {
    int minutes, row, column, timer;
    bool operator<(const Walk& other) const { return minutes > other.minutes; }
};
int grid[8][8], n, m;

int search(int row, int column) {
    const int down[4] = {1, 0, -1, 0}, across[4] = {0, 1, 0, -1};
    std::priority_queue<Walk> walks;
    walks.push({0, row, column, 6});
    while (!walks.empty()) {
        Walk at = walks.top();
        walks.pop();
        if (grid[at.row][at.column] == 3) return at.minutes;
        for (int way = 0; way < 4 && at.timer > 1; way++) {
            int r = at.row + down[way], c = at.column + across[way];
            if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] == 0) continue;
            bool reset = grid[r][c] == 4;
            if (reset) grid[r][c] = 0;
            walks.push({at.minutes + 1, r, c, reset ? 6 : at.timer - 1});
#ifdef COUNT_PUSHES
            fputc('+', stdout);
#endif
        }
    }
    return -1;
}

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d %d", &n, &m);
        int start = 0;
        for (int place = 0; place < n * m; place++) {
            scanf("%d", &grid[place / m][place % m]);
            if (grid[place / m][place % m] == 2) start = place;
        }
        printf("%d\n", search(start / m, start % m));
    }
}
