#include <cstdio>

int best[10001];  // best[x] is the largest value that weighs at most x.

int main() {
    int n, capacity;
    scanf("%d %d", &n, &capacity);
    for (int i = 0; i < n; i++) {
        int weight, value;
        scanf("%d %d", &weight, &value);
        for (int x = capacity; x >= weight; x--) {
            if (best[x - weight] + value > best[x]) best[x] = best[x - weight] + value;
        }
    }
    printf("%d\n", best[capacity]);
}
