import java.io.FileOutputStream;
import java.io.PrintStream;

/** Runs the twins, and adds a line for each case to the file `hits`: its id, and the sites that it reached. */
public class Probes {
    private static final String END = "kcts: end ";
    private static final boolean[] reached = new boolean[1 << 16];

    public static void hit(int site) {
        reached[site] = true;
    }

    public static void main(String[] ids) throws Exception {
        PrintStream hits = new PrintStream(new FileOutputStream(System.getProperty("hits"), true));
        System.setOut(new PrintStream(System.out, true) {
            @Override
            public void println(Object line) {
                if (line instanceof String text && text.startsWith(END))
                    hits.println(text.substring(END.length()) + takeReached());
                super.println(line);
            }
        });
        Class.forName("kcts.program.MainKt").getMethod("main", String[].class).invoke(null, (Object) ids);
    }

    private static String takeReached() {
        StringBuilder sites = new StringBuilder();
        for (int site = 0; site < reached.length; site++) {
            if (reached[site]) sites.append(' ').append(site);
            reached[site] = false;
        }
        return sites.toString();
    }
}
