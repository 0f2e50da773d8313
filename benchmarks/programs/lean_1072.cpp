// HDU 1072: breadth-first search that enters a cell again only with more time left than before.
#include <cstdio>

int grid[8][8], best[8][8];
struct State { int row, column, timer, minutes; } queue[384];
const int down[4] = {1, -1, 0, 0}, across[4] = {0, 0, 1, -1};
int n, m;

int search(int row, int column) {
    int head = 0, tail = 0;
    queue[tail++] = {row, column, 6, 0};
    best[row][column] = 6;
    while (head < tail) {
        State at = queue[head++];
        for (int way = 0; way < 4; way++) {
            int r = at.row + down[way], c = at.column + across[way];
            if (r < 0 || r >= n || c < 0 || c >= m || grid[r][c] == 0) continue;
            int timer = at.timer - 1;
            if (timer == 0) continue;
            if (grid[r][c] == 3) return at.minutes + 1;
            if (grid[r][c] == 4) timer = 6;
            if (timer <= best[r][c]) continue;
            best[r][c] = timer;
            queue[tail++] = {r, c, timer, at.minutes + 1};
        }
    }
    return -1;
}

int main() {
    int cases;
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d %d", &n, &m);
        int row = 0, column = 0;
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < m; c++) {
                scanf("%d", &grid[r][c]);
                best[r][c] = 0;
                if (grid[r][c] == 2) {
                    row = r;
                    column = c;
                }
            }
        }
        printf("%d\n", search(row, column));
    }
}
