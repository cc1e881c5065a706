#include <cstdio>

int main() {
    int n, limit;
    if (scanf("%d %d", &n, &limit) != 2) return 1;
    int trips = 1, load = 0;
    for (int i = 0; i < n; i++) {
        int weight;
        if (scanf("%d", &weight) != 1) return 1;
        if (load + weight > limit) {
            trips++;
            load = 0;
        }
        load += weight;
    }
    printf("%d\n", trips);
}
