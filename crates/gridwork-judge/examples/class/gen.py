"""Prints one random input. The judge gives the seed as the last argument."""

import random
import sys

random.seed(sys.argv[-1])
numbers = [random.randint(0, 10**9) for _ in range(random.randint(1, 6))]
print(len(numbers))
print(*numbers)
