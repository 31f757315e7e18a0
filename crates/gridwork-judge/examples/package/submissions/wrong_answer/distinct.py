# A set forgets the numbers that repeat.
input()
print(sum({int(word) for word in input().split()}))
