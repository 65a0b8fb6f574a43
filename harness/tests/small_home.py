"""A copy of kcts that knows few cases, as to read the whole catalog outlasts most tests."""

import json
import shutil


def small_kcts(build, home, cases):
    """Makes the folder `home`, with the cases of these ids, and returns its kcts."""
    home.mkdir()
    for name in "kcts-explorer", "kcts-host", "adapters", "kotlin":
        (home / name).symlink_to(build / name)
    catalog = json.loads((build / "catalog.json").read_text())
    catalog["cases"] = [case for case in catalog["cases"] if case["id"] in cases]
    cited = {each for case in catalog["cases"] for each in case["spec"]}
    catalog["requirements"] = [each for each in catalog["requirements"] if each["id"] in cited]
    (home / "catalog.json").write_text(json.dumps(catalog))
    return shutil.copy(build / "kcts", home / "kcts")
