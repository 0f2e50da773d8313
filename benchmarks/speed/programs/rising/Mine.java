// The length of the longest strictly rising subsequence, by binary search.
import java.io.*;
import java.util.*;

public class Mine {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim()), length = 0;
        int[] ends = new int[n];
        StringTokenizer words = new StringTokenizer(in.readLine());
        for (int i = 0; i < n; i++) {
            int x = Integer.parseInt(words.nextToken()), place = Arrays.binarySearch(ends, 0, length, x);
            if (place < 0) place = -place - 1;
            ends[place] = x;
            length = Math.max(length, place + 1);
        }
        System.out.println(length);
    }
}
