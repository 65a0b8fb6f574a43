"""The JVM kit, from its archive, on libraries and tools that are old, incomplete or wrong."""

import json
import shutil
import xml.etree.ElementTree as ElementTree

from harness.tests.jvm.manual import ARCHIVE, block
from harness.tests.kit.support import SOURCE, UserTest
from harness.toolchains import kit, maven, pins

LIBRARY = "kotlinx-coroutines-core-jvm.jar"
SEMAPHORE = "kotlinx/coroutines/sync/SemaphoreKt.class"

# A `yield` that spins, or ends its JVM.
YIELD = """\
package kotlinx.coroutines;
public class YieldKt {
    public static Object yield(kotlin.coroutines.Continuation<?> frame) {
        if (Boolean.getBoolean("halt")) Runtime.getRuntime().halt(3);
        while (true) continue;
    }
}
"""
# An agent that spoils the class which its version names.
AGENT = """\
import java.lang.instrument.*;
public class Agent implements ClassFileTransformer {
    public static void premain(String arguments, Instrumentation instrumentation) {
        System.out.print("A greeting with no line end");
        instrumentation.addTransformer(new Agent());
    }
    public byte[] transform(ClassLoader loader, String name, Class<?> old,
                            java.security.ProtectionDomain domain, byte[] code) {
        String victim = "kotlinx/coroutines/sync/" + System.getProperty("kcts.version");
        return victim.equals(name) ? java.util.Arrays.copyOf(code, 99) : null;
    }
}
"""
POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId><artifactId>my-agent</artifactId><version>VERSION</version>
  <build><plugins>
    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version></plugin>
    <plugin>
      <artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version>
      <configuration><release>11</release></configuration>
    </plugin>
    <plugin>
      <artifactId>maven-jar-plugin</artifactId><version>3.4.2</version>
      <configuration><archive><manifestEntries>
        <Premain-Class>Agent</Premain-Class>
      </manifestEntries></archive></configuration>
    </plugin>
    SNIPPET
  </plugins></build>
</project>
"""


class Kit(UserTest):
    def setUp(self):
        super().setUp()
        self.folder = self.scratch / "a folder"
        self.folder.mkdir()
        shutil.copy(ARCHIVE, self.folder)
        places = self.shell(block("tar -xf") + 'echo "$PATH"; echo "$KIT"').splitlines()
        self.environment["PATH"], self.environment["KIT"] = places

    def judge(self, arguments, status=0):
        self.shell(f"kcts run --quiet --json results.json {arguments}", status)
        return self.load()

    def load(self):
        self.results = json.loads((self.folder / "results.json").read_text())
        self.report = json.loads(self.shell("kcts triage results.json --json -"))
        return {case["id"]: case for case in self.results["cases"]}

    def ids(self, verdict):
        return {case["id"] for case in self.results["cases"] if case["verdict"] == verdict}

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def fork(self, change):
        files = kit.read_jar(kit.KIT / LIBRARY)
        change(files)
        kit.write_jar(self.folder / "fork.jar", files)

    def assert_one_unlinked_cause(self, whose):
        (cause,) = self.report["causes"]
        self.assertRegex(cause["summary"], f"^Code could not be linked: .*; in {whose}$")
        self.assertEqual(self.report["requirements"]["broken"], [])

    def test_the_kit_agrees_with_the_oracle_on_what_it_takes_from_older_releases(self):
        self.judge(
            "probe pool sync select flow cancellable --jvm java --strict --name a --version 2"
        )
        implementation = self.results["implementation"]
        self.assertEqual((implementation["name"], implementation["version"]), ("a", "2"))
        self.assertIn(f"kotlin-stdlib:{pins.CURRENT.kotlin}", implementation["libraries"])
        self.assertEqual(self.ids("unsupported"), set(self.lifetime_cases()))

    def lifetime_cases(self):
        return (case["id"] for case in self.results["cases"] if case["level"] == "lifetime")

    def test_the_oldest_release_lacks_one_capability_and_nothing_else(self):
        (oldest,) = maven.jars(maven.kotlinx(pins.KIT_OLDEST))
        selection = "cancellable sync pool/limited dispatch/blocking await"
        known = SOURCE / "harness/adapters/kotlin-1.8/known-failures.txt"
        cases = self.judge(
            f"{selection} --jvm java --classpath '{oldest}' --known-failures '{known}'"
        )
        libraries = self.results["implementation"]["libraries"]
        self.assertIn(f"kotlinx-coroutines:{pins.KIT_OLDEST}", libraries)
        lacking = self.ids("unsupported") - set(self.lifetime_cases())
        self.assertEqual({cases[each]["reason"] for each in lacking}, {"needs on-cancellation"})

    def test_what_a_fork_lacks_is_unsupported_even_where_the_error_would_be_swallowed(self):
        def remove(files):
            del files["kotlinx/coroutines/sync/MutexKt.class"]
            flows = "kotlinx/coroutines/flow/FlowKt.class"
            files[flows] = files[flows].replace(b"debounce", b"dexounce")

        self.fork(remove)
        cases = self.judge("sync time sweep/sync --jvm java --classpath fork.jar --strict")
        reasons = {cases[each]["reason"] for each in self.ids("unsupported")}
        for lack in ("sync.MutexKt", "flow.FlowKt.debounce"):
            self.assertIn(f"needs the entry kotlinx.coroutines.{lack}", reasons)
        self.assertTrue(any(each.startswith("time/") for each in self.ids("pass")))
        self.judge("time --jvm java --classpath fork.jar --require timed-flows", 1)

    def test_a_class_that_does_not_load_is_the_forks_fault(self):
        self.fork(lambda files: files.update({SEMAPHORE: files[SEMAPHORE][:99]}))
        self.judge("sync --jvm java --classpath fork.jar", 1)
        self.assert_one_unlinked_cause("kotlinx.coroutines.sync.SemaphoreKt, of fork.jar")

    def test_probes_that_an_agent_displaces_are_not_claimed(self):
        self.judge(f"""probe start --strict --jvm 'java -javaagent:"$KIT/{LIBRARY}"'""")
        self.assertNotIn("probes", self.results["implementation"]["capabilities"])

    def test_the_twins_survive_r8(self):
        shutil.copy(*maven.jars(f"com.android.tools:r8:{pins.R8}:jar"), self.folder)
        optimise, _, judge = block("r8.jar").rstrip().rpartition("\n")
        home = 'JAVA_HOME=$(dirname "$(dirname "$(realpath "$(command -v javac)")")")'
        self.shell(f"{home}; JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1 {optimise}")
        self.assertNotIn(SEMAPHORE, kit.read_jar(self.folder / "optimised.jar"))
        selection = "timeout channel machine probe compiler sweep/select"
        self.shell(f"{judge} {selection} --strict --quiet --json results.json")
        cases = self.load()
        lacking = {each for each in self.ids("unsupported") if "/main/" not in each}
        lacking -= set(self.lifetime_cases())
        self.assertEqual({cases[each]["reason"] for each in lacking}, {"needs probes"})

    def test_all_survives_a_case_that_hangs_or_kills_the_jvm(self):
        self.write("YieldKt.java", YIELD)
        self.shell('javac -cp "$KIT/kotlin-stdlib.jar" -d first YieldKt.java')
        listed = kit.read_jar(kit.KIT / "twins.jar")["kcts/cases.txt"].decode().splitlines()
        rows = [row for row in listed if row.startswith("start/")]
        rows.insert(3, *[row for row in listed if row.startswith("dispatch/yield/")][:1])
        self.write("first/kcts/cases.txt", "\n".join(rows))
        ids = [row.split()[0] for row in rows]
        for option, fate in (
            ("-Dkcts.timeout=3", "no progress for 3 s"),
            ("-Dhalt=true", "with 3"),
        ):
            self.shell(f'java {option} -cp "first:$KIT/kcts.jar" kcts.jvm.Main --all >kit.log')
            cases = self.judge(f"--log kit.log {' '.join(ids)}", 1)
            self.assertEqual(self.ids("pass"), {*ids[:3], *ids[4:]})
            self.assertIn(fate, cases[ids[3]]["diagnostics"])

    def test_the_jar_runs_by_itself_with_live_probes(self):
        self.shell('cp -r "$KIT" copy')
        self.assertRegex(self.shell("java -jar copy/kcts.jar"), "^\nkcts: hello .*,probes,")
        self.assertIn("Give --all", self.shell('java -jar "$KIT/kcts.jar" --help', 2))

    def test_the_maven_snippet_gates_a_build(self):
        self.write("src/main/java/Agent.java", AGENT)
        snippet = block("<plugin>").replace("run --quiet", "run sync --quiet")
        for victim, status in (("nothing", 0), ("SemaphoreKt", 1)):
            self.write("pom.xml", POM.replace("SNIPPET", snippet).replace("VERSION", victim))
            output = self.shell("mvn --batch-mode --quiet verify", status)
            suite = ElementTree.parse(self.folder / "target/TEST-kcts.xml").getroot()[0]
            self.assertEqual(suite.get("name"), f"kcts on my-agent {victim}")
            self.assertEqual(suite.get("failures") != "0", bool(status))
        self.assertIn(f"SemaphoreKt, of {LIBRARY}, under my-agent-SemaphoreKt.jar", output)

    def test_the_rest_of_the_archive_works_where_it_is_unpacked(self):
        self.environment["INSTALLED"] = str(self.prefix)
        next(self.folder.glob("kcts-*/")).rename(self.prefix)
        self.environment["PATH"] += f":{self.prefix}/bin"
        self.assert_installation_works("start")
