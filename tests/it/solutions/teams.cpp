// Team Tic Tac Toe in USACO's usual style: the standard streams are reopened on its two files.
#include <cstdio>
#include <iostream>
#include <set>
#include <string>

int main() {
    if (!freopen("tttt.in", "r", stdin) || !freopen("tttt.out", "w", stdout)) return 1;
    std::string board, row;
    while (std::cin >> row) board += row;

    const int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                             {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
    std::set<std::set<char>> teams_of_size[4];
    for (const auto& [a, b, c] : lines) {
        std::set<char> team = {board[a], board[b], board[c]};
        teams_of_size[team.size()].insert(team);
    }
    std::cout << teams_of_size[1].size() << '\n' << teams_of_size[2].size() << '\n';
}
