/* Takes the first empty cell, and aborts on one board with its earlier answers still in a buffer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char board[10], mark;
    while (scanf("%9s %c", board, &mark) == 2) {
        if (strcmp(board, "OXOX..X..") == 0) abort();
        printf("%d\n", (int)(strchr(board, '.') - board) + 1);
    }
}
