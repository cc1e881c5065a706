#include <cstdio>

int main() {
    int low = 1, high;
    if (std::scanf("%d", &high) != 1) return 1;
    while (true) {
        int guess = (low + high) / 2;
        std::printf("%d\n", guess);
        std::fflush(stdout);
        char reply[8];
        if (std::scanf("%7s", reply) != 1 || reply[0] == 'f') return 0;
        if (reply[0] == 'h') {
            low = guess + 1;
        } else {
            high = guess - 1;
        }
    }
}
