import dev.reformator.stacktracedecoroutinator.jvm.DecoroutinatorJvmApi;

/** Installs the library before `main`, by the call that its users make. */
public class Agent {
    public static void premain(String arguments) {
        DecoroutinatorJvmApi.INSTANCE.install();
    }
}
