"""Team Tic Tac Toe on USACO's two files, with a debugging line left in."""

with open("tttt.in") as source:
    board: str = "".join(source.read().split())

lines: list[str] = [board[0:3], board[3:6], board[6:9], board[0::4], board[2:7:2]]
lines += [board[column::3] for column in range(3)]
teams: set[frozenset[str]] = {frozenset(line) for line in lines}
print("teams:", teams)

with open("tttt.out", "w") as answer:
    for size in (1, 2):
        print(sum(len(team) == size for team in teams), file=answer)
