// HDU 5025: breadth-first search over (cell, keys, dead snakes). A fight takes a second turn in the queue.
#include <cstdio>
#include <cstring>

char grid[100][101];
int snake[100][100];
unsigned seen[100][100][10];  // one bit for each set of dead snakes
struct State { unsigned char row, column, keys, dead; bool fighting; int minutes; } queue[3200000];
const int down[4] = {1, -1, 0, 0}, across[4] = {0, 0, 1, -1};
int n, m;

int search(unsigned char row, unsigned char column) {
    int head = 0, tail = 0;
    queue[tail++] = {row, column, 0, 0, false, 0};
    seen[row][column][0] = 1;
    while (head < tail) {
        State at = queue[head++];
        at.minutes++;
        if (at.fighting) {
            at.fighting = false;
            queue[tail++] = at;
            continue;
        }
        for (int way = 0; way < 4; way++) {
            int r = at.row + down[way], c = at.column + across[way];
            if (r < 0 || r >= n || c < 0 || c >= n || grid[r][c] == '#') continue;
            State next = at;
            next.row = r;
            next.column = c;
            if (grid[r][c] == 'T' && at.keys == m) return at.minutes;
            if (at.keys < m && grid[r][c] == '1' + at.keys) next.keys++;
            if (grid[r][c] == 'S' && (at.dead & snake[r][c]) == 0) {
                next.dead |= snake[r][c];
                next.fighting = true;
            }
            if (seen[r][c][next.keys] >> next.dead & 1) continue;
            seen[r][c][next.keys] |= 1u << next.dead;
            queue[tail++] = next;
        }
    }
    return -1;
}

int main() {
    while (scanf("%d %d", &n, &m) == 2 && n > 0) {
        int row = 0, column = 0, snakes = 0;
        for (int r = 0; r < n; r++) {
            scanf("%s", grid[r]);
            memset(seen[r], 0, n * sizeof seen[r][0]);
            for (int c = 0; c < n; c++) {
                if (grid[r][c] == 'S') snake[r][c] = 1 << snakes++;
                if (grid[r][c] == 'K') {
                    row = r;
                    column = c;
                }
            }
        }
        int minutes = search(row, column);
        if (minutes < 0) puts("impossible");
        else printf("%d\n", minutes);
    }
}
