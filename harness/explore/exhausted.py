"""For `make explore`: fails if the search of any race in a results file was cut short."""

import json
import sys
from pathlib import Path

if __name__ == "__main__":
    cases = json.loads(Path(sys.argv[1]).read_bytes())["cases"]
    short = [case for case in cases if not case["race"]["exhausted"]]
    lines = (f"{case['id']} is not exhausted: {case['race']['extent']}" for case in short)
    sys.exit("\n".join(lines) or None)
