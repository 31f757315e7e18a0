#include <cstdio>

int main() {
    int count, sum = 0;
    std::scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        int number;
        std::scanf("%d", &number);
        sum += number;
    }
    std::printf("%d\n", sum);
}
