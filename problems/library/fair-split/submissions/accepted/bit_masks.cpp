#include <cstdio>

int main() {
    int n;
    long long weights[16];
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%lld", &weights[i]) != 1) return 1;
    long long best = -1;
    // Bit i of the mask says which pack item i goes into.
    for (int mask = 0; mask < (1 << n); mask++) {
        long long difference = 0;
        for (int i = 0; i < n; i++) difference += ((mask >> i) & 1) ? weights[i] : -weights[i];
        if (difference < 0) difference = -difference;
        if (best < 0 || difference < best) best = difference;
    }
    printf("%lld\n", best);
}
