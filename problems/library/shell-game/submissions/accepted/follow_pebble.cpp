#include <algorithm>
#include <iostream>
#include <vector>

struct Step {
    int a, b, guess;
};

int main() {
    int n;
    std::cin >> n;
    std::vector<Step> steps(n);
    for (Step& step : steps) {
        std::cin >> step.a >> step.b >> step.guess;
    }

    int best = 0;
    for (int start = 1; start <= 3; start++) {
        int pebble = start;
        int score = 0;
        for (const Step& step : steps) {
            if (pebble == step.a) {
                pebble = step.b;
            } else if (pebble == step.b) {
                pebble = step.a;
            }
            if (pebble == step.guess) {
                score++;
            }
        }
        best = std::max(best, score);
    }
    std::cout << best << '\n';
}
