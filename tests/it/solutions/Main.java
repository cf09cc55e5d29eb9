import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Team Tic Tac Toe on USACO's two files. */
public class Main {
    static final int[][] LINES = {
        {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
    };

    public static void main(String[] args) throws IOException {
        String board = String.join("", Files.readAllLines(Path.of("tttt.in")));
        Set<Set<Character>> teams = new HashSet<>();
        int[] teamsOfSize = new int[4];
        for (int[] line : LINES) {
            Set<Character> team = new HashSet<>(
                    List.of(board.charAt(line[0]), board.charAt(line[1]), board.charAt(line[2])));
            if (teams.add(team)) {
                teamsOfSize[team.size()]++;
            }
        }
        try (PrintWriter answer = new PrintWriter("tttt.out")) {
            answer.println(teamsOfSize[1]);
            answer.println(teamsOfSize[2]);
        }
    }
}
