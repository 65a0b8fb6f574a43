"""Builds and installs the last commit from scratch, deletes the source, and uses what is left."""

from harness.tests.kit.support import VERSION, UserTest


class Dist(UserTest):
    def install_and_delete(self, tree):
        self.shell(f'make -C {tree} install PREFIX="$INSTALLED"; rm -rf {tree}')
        self.assert_installation_works()

    def test_from_a_clone(self):
        self.shell('git clone --quiet "$SOURCE" clone')
        self.install_and_delete("clone")

    def test_from_the_tarball(self):
        self.shell(f'make -C "$SOURCE" dist; tar -xf "$SOURCE/build/kcts-{VERSION}.tar.gz"')
        self.install_and_delete(f"kcts-{VERSION}")
