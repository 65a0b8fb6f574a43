"""--jvm with the fake as `java`: the class path, the refusals and the kit's known failures."""

import zipfile

from support import FAKE, FIRST, FREED, HOPS, RunnerTest, greets

TWINS, SCOPE = "kcts/jvm/Main.class", "kotlinx/coroutines/CoroutineScope.class"
LIBRARY, STDLIB = "kotlinx-coroutines-core-jvm.jar", "kotlin-stdlib.jar"
JAVA = f"""\
: >words
while [ "$1" != kcts.jvm.Main ]; do printf '%s\\n' "$1" >>words; shift; done
shift
exec {FAKE} script.json "$@"
"""
WRONG = {FIRST: "play(case, 'event main other')"}


class Jvm(RunnerTest):
    def setUp(self):
        super().setUp()
        self.kit = self.home / "jvm"
        self.kit.mkdir()
        (self.kit / "twins.jar").touch()
        (self.kit / "known-failures.txt").write_text("")
        (self.folder / "java").write_text(JAVA)

    def jar(self, name, *entries):
        (self.folder / name).parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(self.folder / name, "w") as jar:
            for entry in entries:
                jar.writestr(entry, "")
        return name

    def run_java(self, *options, java="sh java", status=0):
        return self.judge(FIRST, HOPS, "--jvm", java, *options, status=status)

    def words(self):
        return (self.folder / "words").read_text().splitlines()

    def class_path(self, given):
        self.run_java("--classpath", given)
        return [entry.removeprefix(f"{self.kit}/") for entry in self.words()[-1].split(":")]

    def test_other_jars_come_before_all_of_the_kit(self):
        shaded = self.jar("an agent.jar", f"shaded/{SCOPE}")
        expected = [shaded, "probes.jar", "twins.jar", "", LIBRARY, STDLIB]
        self.assertEqual(self.class_path(shaded), expected)

    def test_a_fork_leaves_nothing_of_the_library(self):
        self.jar("libs [1]/fork.jar", SCOPE)
        (self.folder / "classes" / SCOPE).parent.mkdir(parents=True)
        (self.folder / "classes" / SCOPE).touch()
        for given in ("libs [1]/fork.jar", "libs [1]/*", "classes"):
            expected = [given, "probes.jar", "twins.jar", "", STDLIB]
            self.assertEqual(self.class_path(f":{given}:"), expected)

    def test_an_optimisers_output_runs_alone(self):
        self.assertEqual(self.class_path(self.jar("out.jar", TWINS)), ["out.jar"])

    def test_what_java_would_pass_over_is_refused(self):
        (self.folder / "text.jar").write_text("404")
        for given, cause in [
            ("absent.jar", "absent.jar: No such file"),
            ("text.jar", "text.jar is not a jar"),
            ("home/*", "home/* matches no jar"),
            (":", "names no jar"),
        ]:
            self.assert_refused(cause, "run", "--jvm", "sh java", "--classpath", given)
        self.jar("libs/fork.jar", SCOPE)
        self.assert_refused("nothing of yours", "run", "--jvm", "java -ea", "--classpath", "libs")
        (self.folder / "options").write_text("-ea\r\n-cp\r\nfork.jar\r\n")
        for java in ("java -cp a.jar", "java '--class-path=a.jar'", "java -jar a", "java @options"):
            self.assert_refused("give your jars with --classpath", "run", "--jvm", java)
        self.assert_refused("--classpath goes with --jvm", "run", "--classpath", "text.jar")
        (self.kit / "twins.jar").unlink()
        self.assert_refused("`make jvm-kit` builds it", "run", "--jvm", "java")

    def test_the_name_is_passed_on_and_the_jit_is_the_users_to_choose(self):
        self.run_java("--name", "mine", "--version", "0.3")
        expected = ["-XX:TieredStopAtLevel=1", "-Dkcts.name=mine", "-Dkcts.version=0.3", "-cp"]
        self.assertEqual(self.words()[:-1], expected)
        self.run_java(java="sh java -XX:-TieredCompilation")
        self.assertEqual(self.words()[:-1], ["-XX:-TieredCompilation", "-cp"])

    def test_the_librarys_faults_are_known_unless_it_is_a_fork(self):
        (self.kit / "known-failures.txt").write_text(f"# Upstream's.\n{FIRST}  fail\n")
        self.script(WRONG)
        self.run_java()
        self.assertEqual(self.cases[FIRST]["verdict"], "known-failure")
        output = self.run_java("--classpath", self.jar("fork.jar", SCOPE), status=1)
        self.assertIn("--jvm 'sh java' --classpath fork.jar", output)
        self.run_java("--known-failures", "mine.txt", "--update-known-failures")
        self.assertIn(f"# Upstream's.\n{FIRST}", (self.folder / "mine.txt").read_text())

    def test_the_libraries_are_in_every_result_and_parts_must_agree_on_them(self):
        for version in ("1", "2"):
            self.script(greets(more=f"libraries=a:{version},b<:3"))
            output = self.run_java("--shard", f"{version}/2", "--junit", "junit.xml")
            (self.folder / "results.json").rename(self.folder / version)
        self.assertIn("It ran on a:2, b<:3.", output)
        self.assertEqual(self.results["implementation"]["libraries"], ["a:2", "b<:3"])
        self.assertIn('name="library" value="b&#60;:3"', (self.folder / "junit.xml").read_text())
        self.assert_refused("`libraries` is", "merge", "1", "2", "--json", "-")

    def test_a_member_that_is_lacking_fails_what_requires_the_case(self):
        lacking = "say(f'begin {case}', 'unsupported kotlinx.coroutines.Job.cancel')"
        self.script({**greets(runs="twins"), FIRST: lacking})
        self.assertIn("(it lacks kotlinx.coroutines.Job.cancel)", self.run_java())
        self.assertEqual(self.cases[FIRST]["verdict"], "unsupported")
        self.run_java("--require", "core", status=1)

    def test_all_that_is_required_is_all_that_has_a_twin(self):
        self.script(greets("core,probes", runs="twins"))
        self.run_java(FREED, "--require", "all")
        self.assertEqual(self.cases[FREED]["verdict"], "unsupported")
