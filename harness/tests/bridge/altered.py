"""The asyncio driver, after the Python statements in $CHANGE have altered it."""

import os
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "adapters/asyncio/driver.py"
MAIN = 'if __name__ == "__main__":\n'

with open(os.environ["STARTS"], "a") as starts:
    print(os.getpid(), file=starts)
exec(SOURCE.read_text().replace(MAIN, os.environ["CHANGE"] + "\n" + MAIN))
