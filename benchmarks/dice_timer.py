"""Times `str(roll(text))` for the package named. JSON lists of texts in; CPU microseconds a text out."""

import importlib
import json
import sys
import time


def main() -> None:
    roll = importlib.import_module(sys.argv[1]).roll
    for text in "9d7kh2+1d3e3-1", "1d7+2d7", "1d7-1+2":  # builds the parser
        str(roll(text))
    timings = []
    for texts in json.load(sys.stdin):
        started = time.process_time()
        for text in texts:
            str(roll(text))
        timings.append((time.process_time() - started) / len(texts) * 1e6)
    print(json.dumps(timings))


if __name__ == "__main__":
    main()
